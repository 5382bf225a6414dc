import type { Handlers } from "../common/ops";
import type { PageOps } from "../wire.gen";
import { reveal, uncovered } from "./reveal";
import { hideScrollbars, restore } from "./screenshotOverrides";
import { surroundings } from "./surroundings";
import { glance, look, paint } from "./view";

export const pictureOps = {
  "page.glance": glance,
  "page.look": look,
  "page.paint": paint,
  "page.reveal": reveal,
  "page.hideScrollbars": hideScrollbars,
  "page.restore": restore,
  "page.uncovered": uncovered,
  "page.surroundings": surroundings,
} satisfies Partial<Handlers<PageOps>>;
