import type { Handlers } from "../common/ops";
import type { PageOps } from "../wire.gen";
import { reveal, uncovered } from "./reveal";
import { hideScrollbars, restore } from "./screenshotOverrides";
import { surroundings } from "./surroundings";
import { readDrawnView, readView, readViewAtRest } from "./view";

export const pictureOps = {
  "page.glance": readView,
  "page.look": readDrawnView,
  "page.paint": readViewAtRest,
  "page.reveal": reveal,
  "page.hideScrollbars": hideScrollbars,
  "page.restore": restore,
  "page.uncovered": uncovered,
  "page.surroundings": surroundings,
} satisfies Partial<Handlers<PageOps>>;
