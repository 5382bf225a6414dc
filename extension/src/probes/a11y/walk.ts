// What the keyboard meets. The server presses Tab, and asks after each press where the focus went.

import {
  allElements,
  announceFocus,
  boxOf,
  clippingOf,
  controlOf,
  DIALOGS,
  drain,
  Fault,
  finishAnimations,
  focused,
  frameOf,
  lineage,
  matches,
  refOf,
  toRect,
} from "../../page/kit";
import type { AuditScope, Stop } from "../../wire.gen";
import { selectorOf } from "../cite/selector";
import { fragmentExists } from "../links/fragments";
import { isWithin, resolve, type Scope } from "./scope";
import { coverOf, isClear, seenPart } from "./sight";
import { smallTarget, TARGETS } from "./targets";

const WITH_PARTS =
  "iframe, frame, embed, object, audio, video, input:is([type*=date], [type=time], [type=month], [type=week])";
const MENUS = "header, nav, [role=banner], [role=navigation]";

const edges = new Map<Element, "start" | "end">();
/** How each element looked before the walk. Those in frames, and those that came later, are judged by their pixels. */
const looks = new WeakMap<Element, string>();
let scope: Scope | undefined;
let current: Element | undefined;
let putBack: (() => void) | undefined;

export async function begin(asked: AuditScope): Promise<undefined> {
  scope = resolve(asked);
  // A smooth scroll would still be under way when a stop is measured.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { scroll-behavior: auto !important }");
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  const [focus, left, top] = [focused() as HTMLElement | undefined, scrollX, scrollY];
  putBack = () => {
    focus?.focus({ preventScroll: true });
    scrollTo(left, top);
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((adopted) => adopted !== sheet);
  };
  // Whatever is outside a modal dialog is inert.
  const holder = document.querySelector(":modal") ?? document.documentElement;
  const start = edge("start", 1);
  holder.prepend(start);
  holder.append(edge("end", 0));
  start.focus();
  scrollTo(0, 0);
  announceFocus();
  await finishAnimations();
  for (const element of allElements()) if (matches(element, TARGETS)) looks.set(element, looksOf(element));
}

export function end(): undefined {
  putBack?.();
  for (const element of edges.keys()) element.remove();
  edges.clear();
  announceFocus();
}

function edge(name: "start" | "end", tabIndex: number): HTMLElement {
  const element = Object.assign(document.createElement("offstage-edge"), { tabIndex });
  element.style.cssText = "position: fixed; top: 0; outline: 0";
  edges.set(element, name);
  return element;
}

export async function stop(): Promise<Stop> {
  if (window === top && !scope)
    throw new Fault("PAGE_CHANGED", "the page went elsewhere as the focus moved through it.");
  await settle();
  const element = focused();
  current = element;
  if (!element || element === document.body) return {};
  if (edges.has(element)) return { edge: edges.get(element) };
  const line = lineage(element);
  const { clippers, isPinned } = clippingOf(element);
  // An inline link's own box is one line, which may be off the screen while its tall picture is on it.
  const drawn = [element, ...picturesIn(element)].find(seenPart) ?? element;
  const seen = seenPart(drawn);
  const cover = seen && coverOf(element, seen);
  const hasCaret = ["text", "editor"].includes(controlOf(element) ?? "") && !matches(element, "[readonly]");
  const hasChanged = looks.has(element) && looks.get(element) !== looksOf(element);
  return {
    ref: refOf(element),
    isFrame: matches(element, "iframe, frame"),
    inner: frameOf(element),
    outOfScope: scope && !isWithin(scope, element),
    box: toRect(boxOf(drawn)),
    scroll: { x: scrollX, y: scrollY },
    loose:
      isPinned ||
      clippers.some((clipper) => clipper.scrollHeight > clipper.clientHeight + 1) ||
      line.some((at) => getComputedStyle(at).position === "sticky"),
    tabIndex: (element as HTMLElement).tabIndex,
    parts: matches(element, WITH_PARTS),
    inDialog: line.some((at) => matches(at, DIALOGS)),
    inMenu: line.some((at) => matches(at, MENUS)) && !line.some((at) => matches(at, "main, [role=main]")),
    skip: skipOf(element),
    seen: !!seen,
    styled: !!seen && (hasCaret || hasChanged),
    cover: cover && selectorOf(cover),
    target: seen && smallTarget(element),
  };
}

export async function show(hasFocus: boolean): Promise<undefined> {
  if (hasFocus) (current as HTMLElement | undefined)?.focus({ preventScroll: true });
  else (current as HTMLElement | undefined)?.blur();
  await settle();
}

async function settle(): Promise<void> {
  await drain();
  announceFocus();
  await finishAnimations();
}

/** A script may do the skipping, from a button or from a link to "#". */
function skipOf(element: Element): "works" | "broken" | undefined {
  const saysSkip = /\b(skip|jump) (to|nav|main|content|link)/i.test(element.textContent);
  const [address, fragment] = element instanceof HTMLAnchorElement ? element.href.split("#") : [];
  if (!fragment || address !== location.href.split("#")[0]) return saysSkip ? "works" : undefined;
  if (fragmentExists(fragment)) return "works";
  return saysSkip ? "broken" : undefined;
}

/** A link's ring is often drawn on the picture in it, which can reach far from the link's own line. */
function looksOf(element: Element): string {
  return [element, ...picturesIn(element)].map(lookOf).join();
}

function picturesIn(element: Element): Element[] {
  return [...element.querySelectorAll("img, svg, video")].slice(0, 3);
}

/** The styles whose change is sure to show. Any other is left to the pixels. */
function lookOf(element: Element): string {
  const style = getComputedStyle(element);
  const hasOutline = style.outlineStyle !== "none" && style.outlineWidth !== "0px" && !isClear(style.outlineColor);
  return [hasOutline && style.outline, isClear(style.backgroundColor) || style.backgroundColor].join();
}
