// Which iframe is which frame, and where its viewport lies. worker/frames.ts runs the introductions.

import type { FrameClues } from "../common/port";
import type { Point } from "../wire.gen";
import { allElements, matches, selectKnown } from "./dom";

const HOLDERS = "iframe, frame, object, embed";

/** By the frame's window, since an iframe that is attached anew holds another. An embed shows none, and stands for it. */
const numbers = new WeakMap<object, number>();

export function describeFrame(): FrameClues {
  const { parent } = window;
  const index = Array.from({ length: parent.length }, (_, i) => parent[i]).indexOf(window);
  return {
    index,
    began: performance.timeOrigin,
    url: location.href,
    name: window.name,
    width: innerWidth,
    height: innerHeight,
  };
}

/**
 * A window's place among its parent's frames names it exactly. One in a shadow tree has no place there, and an embed
 * does not show its window, so those are told by what else they have in common with their elements.
 */
export function recogniseFrame({ frame, clues }: { frame: number; clues: FrameClues }): boolean {
  const listed = Array.from({ length: window.length }, (_, i) => window[i]);
  // A blob's parent is not known, so its place says nothing. Its address is enough.
  const isBlob = clues.url.startsWith("blob:");
  const inner = isBlob ? undefined : listed[clues.index];
  const holders = inner ? selectKnown(HOLDERS) : [...allElements()].filter((element) => matches(element, HOLDERS));
  for (const holder of holders) if (frameOf(holder) === frame) numbers.delete(windowOf(holder) ?? holder);
  const exact = inner && holders.find((holder) => windowOf(holder) === inner);
  const isFree = (holder: Element) => !listed.includes(windowOf(holder)) && frameOf(holder) === undefined;
  const isAtUrl = (holder: Element) => frameOf(holder) === undefined && addressesOf(holder).includes(clues.url);
  const holder = exact ?? likeliest(holders.filter(isBlob ? isAtUrl : isFree), clues);
  if (holder) numbers.set(windowOf(holder) ?? holder, frame);
  return !!holder;
}

function likeliest(holders: Element[], { began, url, name, width, height }: FrameClues): Element | undefined {
  const tests: ((holder: Element) => boolean)[] = [
    (holder) => !!documentOf(holder),
    (holder) => addressesOf(holder).includes(url),
    (holder) => (holder.getAttribute("name") ?? "") === name,
    (holder) => URL.parse(addressesOf(holder)[0] ?? "")?.origin === URL.parse(url)?.origin,
    (holder) => holder.clientWidth === width && holder.clientHeight === height,
  ];
  // One whose document can be seen from here is either the frame or certainly not.
  const possible = holders.filter(
    (holder) => (documentOf(holder)?.defaultView?.performance.timeOrigin ?? began) === began,
  );
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), possible)[0];
}

/** The address that the element asks for and, if it can be seen from here, the one that its frame is at. */
function addressesOf(holder: Element): (string | undefined)[] {
  return [(holder as HTMLIFrameElement).src ?? (holder as HTMLObjectElement).data, documentOf(holder)?.URL];
}

function documentOf(holder: Element): Document | null | undefined {
  return (holder as Partial<HTMLIFrameElement>).contentDocument;
}

function windowOf(element: Element): Window | undefined {
  return element instanceof HTMLFormElement
    ? undefined
    : ((element as Partial<HTMLIFrameElement>).contentWindow ?? undefined);
}

export function frameOf(element: Element): number | undefined {
  return numbers.get(windowOf(element) ?? element);
}

export function iframeOf(frame: number): Element | undefined {
  const isIt = (element: Element) => frameOf(element) === frame;
  return [...document.querySelectorAll(HOLDERS)].find(isIt) ?? allElements().find(isIt);
}

/** Where the frame's viewport is drawn, inside its border and padding. */
export function contentBox(iframe: Element): DOMRect {
  const box = iframe.getBoundingClientRect();
  const style = getComputedStyle(iframe);
  const scale = scaleOf(iframe);
  // clientLeft and the like are rounded, and a pixel off at a fractional scale.
  const inset = (side: string) =>
    scale *
    (Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) +
      Number.parseFloat(style.getPropertyValue(`padding-${side}`)));
  const [left, top] = [inset("left"), inset("top")];
  return new DOMRect(box.x + left, box.y + top, box.width - left - inset("right"), box.height - top - inset("bottom"));
}

export function outOfFrame(iframe: Element, { x, y }: Point): Point {
  const [box, scale] = [contentBox(iframe), scaleOf(iframe)];
  return { x: box.x + x * scale, y: box.y + y * scale };
}

export function intoFrame(iframe: Element, { x, y }: Point): Point {
  const [box, scale] = [contentBox(iframe), scaleOf(iframe)];
  return { x: (x - box.x) / scale, y: (y - box.y) / scale };
}

/** offsetWidth is rounded, so a difference of under a pixel is no transform. */
function scaleOf(iframe: Element): number {
  const [drawn, laidOut] = [iframe.getBoundingClientRect().width, (iframe as HTMLElement).offsetWidth];
  return laidOut && Math.abs(drawn - laidOut) >= 1 ? drawn / laidOut : 1;
}
