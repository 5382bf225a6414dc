import { DEV_OVERLAYS } from "../common/devOverlays";
import { allElements, contains } from "./dom";

/** allElements without a dev server's badges and overlays. */
export function* appElements(root?: ParentNode): Generator<Element> {
  const overlays = [...document.querySelectorAll(DEV_OVERLAYS)];
  for (const element of allElements(root)) {
    if (!overlays.some((overlay) => contains(overlay, element))) yield element;
  }
}
