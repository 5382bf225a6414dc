// Why an element is not in plain sight, which decides how much of it a snapshot keeps.

import { lineage, styleOf } from "./dom";
import { own } from "./members";
import { isNeverDrawn } from "./parts";

const { checkVisibility } = Element.prototype;

/**
 * Nearly every element is, and needs no further look. checkVisibility could ask all three, but reading its options takes
 * Chrome longer than that. What fades is styled through an attribute, so the opacity of an element without any is not read.
 */
export function isInPlainSight(element: Element, style: CSSStyleDeclaration, mayFade: boolean): boolean {
  return checkVisibility.call(element) && style.visibility === "visible" && !(mayFade && style.opacity === "0");
}

/** What is absent draws nothing. What is hidden may hold something visible. What has faded floats over the page unseen. */
export type Sight = "shown" | "absent" | "hidden" | "faded";

export function sightOf(element: Element, tag: string, inCanvas: boolean): Sight {
  const style = styleOf(element);
  const { display } = style;
  if (display === "none" || isNeverDrawn(element, tag)) return "absent";
  // A canvas's children stand for what it draws. Anything else without a box lies in content that Chrome leaves out.
  // An iframe that a rule has blocked has none either, but the snapshot must say that it was not read.
  const hasBox =
    inCanvas || own(display === "contents" || tag === "iframe" ? boxAround(element) : element).checkVisibility();
  if (!hasBox) return "absent";
  if (style.visibility !== "visible") return "hidden";
  // What is transparent within the flow mostly fades in once it is scrolled to.
  const floats = style.opacity === "0" && /absolute|fixed/.test(style.position);
  return floats && !own(element).getAnimations().length ? "faded" : "shown";
}

function boxAround(element: Element): Element {
  return (
    lineage(element)
      .slice(1)
      .find((at) => styleOf(at).display !== "contents") ?? element
  );
}
