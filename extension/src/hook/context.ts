import { Channel } from "../common/channel";
import type { TabState } from "../common/port";
import type { HookReport } from "../common/report";

export const channel = new Channel(document.createComment(""));

/** Absent for the first moments of a document, until the worker has said whether an agent holds the tab. */
export const tab: { state?: TabState } = {};

/** The page's scripts ran before the hook came, so they may hold timers, frames and observers that it knows nothing of. */
export const isHookedLate = document.scripts.length > 0;

export function report(what: HookReport): void {
  channel.send("report", what);
}
