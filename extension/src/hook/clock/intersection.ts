// Intersection observers in a hidden tab. https://w3c.github.io/IntersectionObserver/#algorithms
//
// A frame cannot see where it lies in a parent of another origin. Its observers take its own viewport for the page's.

import { parentOf } from "../roots";
import { now, type Steps } from "./loop";
import { instanceOf, Observers } from "./observers";

const EMPTY = new DOMRectReadOnly();
const EVERYWHERE = { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9 };

type Box = typeof EVERYWHERE;

export const intersectionObservers = new Observers<IntersectionObserver, IntersectionObserverEntry>({
  name: "IntersectionObserver",
  stateOf: ({ isIntersecting, intersectionRatio }, observer) =>
    String(isIntersecting ? thresholdsReached(observer, intersectionRatio) : 0),
});

export function intersectionCallbacks(): Steps {
  const layout = new Layout();
  const time = now();
  return intersectionObservers.gather((target, observer) => measure(target, observer, layout, time));
}

/** Chrome keeps thresholds in single precision. */
function thresholdsReached({ thresholds }: IntersectionObserver, ratio: number): number {
  return thresholds.filter((threshold) => Math.fround(threshold) <= Math.fround(ratio)).length;
}

function measure(target: Element, observer: IntersectionObserver, layout: Layout, time: number) {
  const box = target.getBoundingClientRect();
  // What is in a closed details element has a box, but is not drawn.
  const isLaidOut = (box.width + box.height > 0 || target.getClientRects().length > 0) && target.checkVisibility();
  const view = isLaidOut ? layout.viewOf(target, observer) : undefined;
  const shown = view && intersect(intersect(box, view.clip), view.root);
  const touches = !!shown && shown.right >= shown.left && shown.bottom >= shown.top;
  const intersectionRect = touches ? toRect(shown) : EMPTY;
  const area = box.width * box.height;
  const share = area ? (intersectionRect.width * intersectionRect.height) / area : Number(touches);
  const intersectionRatio = share > 1 - 1e-6 ? 1 : share;
  return instanceOf(IntersectionObserverEntry, {
    time,
    target,
    boundingClientRect: view ? toRect(box) : EMPTY,
    rootBounds: view ? view.bounds : EMPTY,
    intersectionRect,
    intersectionRatio,
    // Unlike the specification, Chrome counts a target that is below the lowest threshold as not intersecting.
    isIntersecting: touches && thresholdsReached(observer, intersectionRatio) > 0,
    isVisible: false,
  } as IntersectionObserverEntry);
}

/** In the coordinates of the target's frame, but for bounds, which is the root as the page is told it. */
interface View {
  clip: Box;
  root: Box;
  bounds: DOMRectReadOnly | null;
}

/** The layout of one frame. Targets share most of their ancestors, so each is measured once. */
class Layout {
  private readonly containers = new Map<Element, Element | undefined>();
  private readonly clips = new Map<Element, Box>();

  /** Returns nothing if the root does not contain the target. */
  viewOf(target: Element, observer: IntersectionObserver): View | undefined {
    const { root, rootMargin } = observer;
    const clip = this.clipBetween(target, observer);
    if (!clip) return undefined;
    if (root?.nodeType === Node.ELEMENT_NODE) {
      const own = this.clipOf(root as Element);
      const box = withMargin(own === EVERYWHERE ? (root as Element).getBoundingClientRect() : own, rootMargin);
      return { clip, root: box, bounds: toRect(box) };
    }
    return this.throughFrames(target.ownerDocument, clip, observer);
  }

  private throughFrames(start: Document, inner: Box, observer: IntersectionObserver): View | undefined {
    let [owner, clip, x, y] = [start, inner, 0, 0];
    for (let frame = frameOf(owner, observer); frame; frame = frameOf(owner, observer)) {
      const outer = frame.getClientRects().length ? this.clipBetween(frame, observer) : undefined;
      if (!outer) return undefined;
      clip = intersect(clip, moved(viewportOf(owner), x, y));
      const { left, top } = frame.getBoundingClientRect();
      x -= left + frame.clientLeft;
      y -= top + frame.clientTop;
      clip = intersect(clip, moved(outer, x, y));
      owner = frame.ownerDocument;
    }
    const isCrossOrigin = !observer.root && owner.defaultView !== top;
    const root = isCrossOrigin ? viewportOf(owner) : withMargin(viewportOf(owner), observer.rootMargin);
    return { clip, root: moved(root, x, y), bounds: isCrossOrigin ? null : toRect(root) };
  }

  /** What the target's containers below the root leave of it. */
  private clipBetween(target: Element, { root, scrollMargin }: IntersectionObserver): Box | undefined {
    let clip = EVERYWHERE;
    for (let at = this.containerOf(target); at; at = this.containerOf(at)) {
      if (at === root) return clip;
      const own = this.clipOf(at);
      if (own !== EVERYWHERE) clip = intersect(clip, withMargin(own, scrollMargin));
    }
    return root?.nodeType === Node.ELEMENT_NODE ? undefined : clip;
  }

  /** https://drafts.csswg.org/css-position/#def-cb */
  private containerOf(element: Element): Element | undefined {
    if (this.containers.has(element)) return this.containers.get(element);
    const { position } = getComputedStyle(element);
    let container = parentOf(element);
    if (position === "absolute" || position === "fixed") {
      if (element.matches(":modal, :popover-open")) container = undefined;
      while (container && !holdsPositioned(getComputedStyle(container), position)) container = parentOf(container);
    }
    this.containers.set(element, container);
    return container;
  }

  private clipOf(element: Element): Box {
    const clip = this.clips.get(element) ?? overflowClipOf(element);
    this.clips.set(element, clip);
    return clip;
  }
}

function frameOf(owner: Document, { root }: IntersectionObserver): Element | undefined {
  return owner === root ? undefined : (owner.defaultView?.frameElement ?? undefined);
}

function holdsPositioned(style: CSSStyleDeclaration, position: string): boolean {
  if (position === "absolute" && style.position !== "static") return true;
  const effects = [style.transform, style.translate, style.scale, style.rotate, style.perspective, style.filter];
  return (
    effects.some((effect) => effect !== "none") ||
    /transform|filter/.test(style.willChange) ||
    /layout|paint|strict|content/.test(style.contain)
  );
}

function overflowClipOf(element: Element): Box {
  const { documentElement, body } = element.ownerDocument;
  const style = getComputedStyle(element);
  const isContained = /paint|strict|content/.test(style.contain);
  const [clipsX, clipsY] = [style.overflowX, style.overflowY].map((overflow) => isContained || overflow !== "visible");
  if ((!clipsX && !clipsY) || style.display === "inline" || style.display === "contents") return EVERYWHERE;
  // The root's overflow is the viewport's, and so is the body's unless the root has its own.
  if (element === documentElement) return EVERYWHERE;
  if (element === body && getComputedStyle(documentElement).overflow === "visible") return EVERYWHERE;

  const box = element.getBoundingClientRect();
  const { offsetWidth = box.width, offsetHeight = box.height } = element as HTMLElement;
  const { clientLeft, clientTop, clientWidth, clientHeight } = element;
  const [scaleX, scaleY] = [box.width / offsetWidth || 1, box.height / offsetHeight || 1];
  return {
    left: clipsX ? box.left + clientLeft * scaleX : EVERYWHERE.left,
    right: clipsX ? box.right - (offsetWidth - clientWidth - clientLeft) * scaleX : EVERYWHERE.right,
    top: clipsY ? box.top + clientTop * scaleY : EVERYWHERE.top,
    bottom: clipsY ? box.bottom - (offsetHeight - clientHeight - clientTop) * scaleY : EVERYWHERE.bottom,
  };
}

/** Without its scrollbars. */
function viewportOf({ compatMode, body, documentElement }: Document): Box {
  const { clientWidth, clientHeight } = (compatMode === "BackCompat" && body) || documentElement;
  return { left: 0, top: 0, right: clientWidth, bottom: clientHeight };
}

/** An observer gives its margins as four lengths, each in pixels or per cent. */
function withMargin({ left, top, right, bottom }: Box, margins = ""): Box {
  const [above = 0, after = 0, below = 0, before = 0] = margins.split(" ").map((margin, side) => {
    const whole = side % 2 ? right - left : bottom - top;
    return (Number.parseFloat(margin) || 0) * (margin.endsWith("%") ? whole / 100 : 1);
  });
  return { left: left - before, top: top - above, right: right + after, bottom: bottom + below };
}

function intersect(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

function moved({ left, top, right, bottom }: Box, x: number, y: number): Box {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

function toRect({ left, top, right, bottom }: Box): DOMRectReadOnly {
  return new DOMRectReadOnly(left, top, right - left, bottom - top);
}
