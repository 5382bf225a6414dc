// Our numbers for a tab's frames. Unlike Chrome's ids they are small enough to stand in a ref.

import { frameGone } from "../common/fault";
import type { Tab } from "./state";

export const MAIN_FRAME = 0;

export function frameNumber(tab: Tab, chromeFrame: number): number {
  if (chromeFrame === 0) return MAIN_FRAME;
  tab.frames[chromeFrame] ??= ++tab.lastFrame;
  return tab.frames[chromeFrame];
}

export function chromeFrameOf(tab: Tab, frame: number): number {
  const known = frame === MAIN_FRAME ? 0 : Object.entries(tab.frames).find(([, ours]) => ours === frame)?.[0];
  if (known === undefined) throw frameGone(frame);
  return Number(known);
}
