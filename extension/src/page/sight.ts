// Why an element is not in plain sight, which decides how much of it a snapshot keeps.

import { lineage, styleOf } from "./dom";
import { own } from "./members";
import { isNeverDrawn } from "./parts";

/** Nearly every element passes checkVisibility with these, and needs no further look. */
export const IN_PLAIN_SIGHT = { visibilityProperty: true, opacityProperty: true };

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
