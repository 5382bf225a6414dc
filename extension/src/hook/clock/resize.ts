// Resize observers in a hidden tab. https://drafts.csswg.org/resize-observer/#html-event-loop

import { parentOf } from "../roots";
import type { Steps } from "./loop";
import { instanceOf, Observers } from "./observers";

const LOOP_ERROR = "ResizeObserver loop completed with undelivered notifications.";
/** Chrome lays out in sixty-fourths of a pixel. */
const UNITS_PER_PIXEL = 64;

export const resizeObservers = new Observers<ResizeObserver, ResizeObserverEntry>({
  name: "ResizeObserver",
  stateOf(entry, _, options) {
    const [size] = options?.box === "border-box" ? entry.borderBoxSize : entry.contentBoxSize;
    return `${size?.inlineSize.toFixed(1)},${size?.blockSize.toFixed(1)}`;
  },
});

/** A callback may resize things in turn. Only targets deeper than the last round's are told in the same frame. */
export function* resizeCallbacks(): Steps {
  for (let above = 0; ; ) {
    let shallowest = Number.POSITIVE_INFINITY;
    const calls = resizeObservers.gather(
      (target) => (!above || depthOf(target) > above ? measure(target) : undefined),
      ({ target }) => {
        shallowest = Math.min(shallowest, depthOf(target));
      },
    );
    if (calls.length) {
      yield* calls;
      above = shallowest;
      continue;
    }
    if (above && resizeObservers.gather(measure).length) {
      yield () => window.dispatchEvent(new ErrorEvent("error", { message: LOOP_ERROR, cancelable: true }));
    }
    return;
  }
}

function depthOf(element: Element): number {
  let depth = 0;
  for (let at: Element | undefined = element; at; at = parentOf(at)) depth++;
  return depth;
}

function measure(target: Element): ResizeObserverEntry {
  const style = getComputedStyle(target);
  const { content, border } = boxesOf(target, style);
  const isVertical = style.writingMode.startsWith("vertical") || style.writingMode.startsWith("sideways");
  const sizeOf = (width: number, height: number) => {
    const [inlineSize, blockSize] = isVertical ? [height, width] : [width, height];
    return Object.freeze([instanceOf(ResizeObserverSize, { inlineSize, blockSize })]);
  };
  const inDevicePixels = (length: number) => Math.round(length * devicePixelRatio);
  return instanceOf(ResizeObserverEntry, {
    target,
    contentRect: content,
    contentBoxSize: sizeOf(content.width, content.height),
    borderBoxSize: sizeOf(border.width, border.height),
    devicePixelContentBoxSize: sizeOf(inDevicePixels(content.width), inDevicePixels(content.height)),
  });
}

/** The computed style has the fractions that offsetWidth rounds away, and no transform, unlike a client rectangle. */
function boxesOf(target: Element, style: CSSStyleDeclaration): { content: DOMRectReadOnly; border: DOMRectReadOnly } {
  const same = (width: number, height: number) => {
    const box = new DOMRectReadOnly(0, 0, width, height);
    return { content: box, border: box };
  };
  if (!target.getClientRects().length) return same(0, 0);
  if (target instanceof SVGGraphicsElement && target.ownerSVGElement) {
    const { width, height } = target.getBBox();
    return same(width, height);
  }
  // An inline box has no size of its own.
  if (style.display === "inline" && !target.clientWidth && !target.clientHeight) return same(0, 0);

  const pixels = (property: string) =>
    Math.round((Number.parseFloat(style.getPropertyValue(property)) || 0) * UNITS_PER_PIXEL) / UNITS_PER_PIXEL;
  const scrolls = /auto|scroll/.test(style.overflow) && target !== document.scrollingElement;
  const { offsetWidth = 0, offsetHeight = 0, clientWidth, clientHeight } = target as HTMLElement;
  const along = (length: string, start: string, end: string, outside: number) => {
    const borders = pixels(`border-${start}-width`) + pixels(`border-${end}-width`);
    const scrollbar = scrolls && outside - borders > 1 ? Math.round(outside - borders) : 0;
    const around = pixels(`padding-${start}`) + pixels(`padding-${end}`) + borders + scrollbar;
    const border = style.boxSizing === "border-box" ? pixels(length) : pixels(length) + around;
    return { border, content: Math.max(0, border - around), offset: pixels(`padding-${start}`) };
  };
  const x = along("width", "left", "right", offsetWidth - clientWidth);
  const y = along("height", "top", "bottom", offsetHeight - clientHeight);
  return {
    content: new DOMRectReadOnly(x.offset, y.offset, x.content, y.content),
    border: new DOMRectReadOnly(0, 0, x.border, y.border),
  };
}
