import { DEV_OVERLAYS } from "../../common/devOverlays";
import { setDirection } from "../../common/direction";
import { extend } from "../../page/kit";
import { framesIn, resolvePart } from "../a11y/scope";
import { arabize, showArabic } from "./arabic";
import { boxesIn } from "./measure";

extend<"rtl">({
  "page.rtl/arabic": showArabic,
  async "page.rtl/measure"({ scope: asked, root, arabic, texts }) {
    const scope = resolvePart(asked);
    // This is a copy of the page. A dev server's badge would count towards its overflow.
    for (const overlay of document.querySelectorAll(DEV_OVERLAYS)) overlay.remove();
    if (root) setDirection(root);
    const written = arabic ? arabize(texts ?? {}) : {};
    await document.fonts.ready;
    // A box that is on its way would be measured on neither side.
    for (const animation of document.getAnimations()) {
      if (animation.effect?.getComputedTiming().endTime === Number.POSITIVE_INFINITY) animation.cancel();
      else animation.finish();
    }
    const { scrollWidth, clientWidth } = document.documentElement;
    return { ...boxesIn(scope), texts: written, overflow: scrollWidth - clientWidth, frames: framesIn(scope) };
  },
});
