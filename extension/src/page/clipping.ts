// What cuts an element off, and through which opening it is seen.

import { own } from "../common/members";
import { lineage, matches } from "./dom";

/** Stands for no bound, since a DOMRect cannot add to infinity. */
const FAR = 1e7;

export interface Clipping {
  /** The ancestors that hide their overflow from the element, innermost first. The viewport is not among them. */
  clippers: Element[];
  /** Set when the element stays where it is as the document scrolls. */
  isPinned: boolean;
}

export function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

/** Only its containing blocks clip an element. https://drafts.csswg.org/css-position/#def-cb */
export function clippingOf(element: Element): Clipping {
  const clippers: Element[] = [];
  let held = element;
  let { position } = getComputedStyle(element);
  for (const ancestor of lineage(element).slice(1)) {
    if (matches(held, ":modal, :popover-open")) break;
    const style = getComputedStyle(ancestor);
    const escapes = position === "fixed" || (position === "absolute" && style.position === "static");
    if (escapes && !holdsFixed(style)) continue;
    [held, position] = [ancestor, style.position];
    if (clips(ancestor, style)) clippers.push(ancestor);
  }
  return { clippers, isPinned: position === "fixed" };
}

/** The opening inside a clipper's borders and scrollbars. */
export function portOf(clipper: Element): DOMRect {
  if (clipper === pageScroller()) {
    const { offsetLeft = 0, offsetTop = 0, width = innerWidth, height = innerHeight } = visualViewport ?? {};
    return new DOMRect(offsetLeft, offsetTop, width, height);
  }
  const box = own(clipper).getBoundingClientRect();
  const style = getComputedStyle(clipper);
  // clientLeft and its kin are rounded to CSS pixels, so they are trusted only for the scrollbars.
  const border = (side: string) => Number.parseFloat(style.getPropertyValue(`border-${side}-width`));
  const bar = (thickness: number) => (thickness >= 2 ? thickness : 0);
  const { clientLeft, clientWidth, clientHeight } = own(clipper);
  const { offsetWidth = clientWidth, offsetHeight = clientHeight } = own(clipper) as Partial<HTMLElement>;
  const [across, down] = [border("left") + border("right"), border("top") + border("bottom")];
  const port = new DOMRect(
    box.x + border("left") + bar(clientLeft - border("left")),
    box.y + border("top"),
    box.width - across - bar(offsetWidth - clientWidth - across),
    box.height - down - bar(offsetHeight - clientHeight - down),
  );
  const { overflowX, overflowY } = style;
  if (overflowX === "visible") Object.assign(port, { x: -FAR, width: 2 * FAR });
  if (overflowY === "visible") Object.assign(port, { y: -FAR, height: 2 * FAR });
  return port;
}

/** The box of everything that a scroller holds. What a person cannot scroll to sideways is left out. */
export function contentOf(scroller: Element): DOMRect {
  const port = portOf(scroller);
  const isPage = scroller === pageScroller();
  const styles = (isPage ? [document.documentElement, document.body ?? scroller] : [scroller]).map((element) =>
    getComputedStyle(element),
  );
  const beyond = (extent: number, opening: number) => (extent - opening > 1 ? extent - opening : 0);
  const isCut = styles.some(({ overflowX }) => /hidden|clip/.test(overflowX));
  const [across, down] = [
    beyond(own(scroller).scrollWidth, port.width),
    beyond(own(scroller).scrollHeight, port.height),
  ];
  // Scrolling counts down from zero where content starts at the right or at the bottom.
  const isReversed = !isPage && styles[0]?.flexDirection === "column-reverse";
  const left = own(scroller).scrollLeft + (styles.at(-1)?.direction === "rtl" ? across : 0);
  const top = own(scroller).scrollTop + (isReversed ? down : 0);
  return isCut
    ? new DOMRect(port.x, port.y - top, port.width, port.height + down)
    : new DOMRect(port.x - left, port.y - top, port.width + across, port.height + down);
}

function clips(element: Element, { overflow, display }: CSSStyleDeclaration): boolean {
  if (overflow === "visible" || display === "inline" || display === "contents") return false;
  const root = document.documentElement;
  // Unless the root has its own, the body's overflow is the viewport's.
  return element !== root && (element !== document.body || getComputedStyle(root).overflow !== "visible");
}

function holdsFixed({ transform, translate, filter, perspective, contain, willChange }: CSSStyleDeclaration): boolean {
  return (
    [transform, translate, filter, perspective].some((value) => value !== "none") ||
    /paint|layout|strict|content/.test(contain) ||
    willChange.includes("transform")
  );
}
