// Tells the agent that a page is waiting at one of Chrome's own prompts.

import type { Permission } from "../wire.gen";
import { pageReported } from "./pages";
import { credentialsWanted } from "./requests";
import type { Tab } from "./state";
import { isWithPerson, notify } from "./tabs";

function tell(tab: Tab, permission: Permission): void {
  if (!tab.notices.some((notice) => notice.permission === permission)) notify(tab, { permission });
}

export function installPermissions(): void {
  pageReported.on((tab, report) => {
    if ("permission" in report) tell(tab, report.permission);
  });
  credentialsWanted.on((tab) => {
    if (!isWithPerson(tab)) tell(tab, "credentials");
  });
}
