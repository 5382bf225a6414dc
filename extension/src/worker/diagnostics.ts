import { deleteCookie, listCookies, setCookie } from "./cookies";
import { listDownloads } from "./downloads";
import { fetchOnce, locate } from "./fetch";
import { readLog } from "./logs";
import type { TabHandlers } from "./ops";
import { mustAllow } from "./policy";

export const diagnosticOps = {
  "log.read": readLog,
  "cookies.list": (_, tab) => listCookies(tab),
  "cookies.set": setCookie,
  "cookies.delete": deleteCookie,
  "tab.downloads": (_, tab) => listDownloads(tab),
  "tab.fetch": fetchOnce,
  "tab.mapPlaces": locate,
  "tab.mayFetch": (url, _, __, agent) => mustAllow(agent, url, true),
} satisfies Partial<TabHandlers>;
