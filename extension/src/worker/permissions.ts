// Tells the agent that a page is waiting at one of Chrome's own prompts.

import { pageReported } from "./pages";
import { notify } from "./tabs";

export function installPermissions(): void {
  pageReported.on((tab, report) => {
    if (!("permission" in report) || tab.notices.some(({ permission }) => permission === report.permission)) return;
    // The server knows the few names that there are, and repeats no other.
    notify(tab, { permission: String(report.permission).slice(0, 30) as typeof report.permission });
  });
}
