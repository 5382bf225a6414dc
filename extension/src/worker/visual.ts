// What a tab remembers for recordings, and of its dev server.

import type { Handlers } from "../common/ops";
import type { TabOps } from "../wire.gen";
import { debuggerDetaching } from "./debugger";
import { MAIN_FRAME } from "./frameNumbers";
import { pageReported } from "./pages";
import { save, type Tab } from "./state";
import { tabReleased, tabStateChanged } from "./tabs";

const MAX_HOT_EVENTS = 20;

export const visualOps = {
  "tab.film": setFilming,
  "tab.hot": (_, { hot = [], lookedAt = 0 }) => ({ events: hot, since: lookedAt }),
} satisfies Partial<Handlers<TabOps, [Tab]>>;

function setFilming(isOn: boolean, tab: Tab): void {
  tab.filming = isOn;
  tabStateChanged.emit(tab);
}

export function installVisual(): void {
  debuggerDetaching.on((tab) => setFilming(false, tab));

  tabReleased.on((tab) => {
    tab.hot = undefined;
  });

  pageReported.on((tab, report, frame) => {
    if (!("hot" in report) || frame !== MAIN_FRAME) return;
    tab.hot = [...(tab.hot ?? []), { ...report.hot, at: Date.now() }].slice(-MAX_HOT_EVENTS);
    save();
  });
}
