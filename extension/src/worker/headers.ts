// Headers that a private browser adds to its requests. They come in its throwaway copy of the extension, so no server
// can set any in a person's browser. Chrome matches each hop of a redirect anew, so none follows one to another origin.

import type { OriginHeader } from "../wire.gen";
import { matchExactOrigin } from "./siteConditions";

/** Higher than any in siteConditions.ts, because a rule that allows a request also exempts it from lower rules. */
const PRIORITY = 4;

export async function addBundledHeaders(): Promise<void> {
  const headers: OriginHeader[] = await (await fetch("/headers.json")).json();
  if (!headers.length) return;
  const resourceTypes = Object.values(chrome.declarativeNetRequest.ResourceType);
  const addRules = headers
    .flatMap((header) => matchExactOrigin(new URL(header.origin)).map((condition) => ({ ...header, condition })))
    .map(({ name, value, condition }, i) => ({
      id: i + 1,
      priority: PRIORITY,
      condition: { ...condition, resourceTypes },
      action: { type: "modifyHeaders" as const, requestHeaders: [{ header: name, operation: "set" as const, value }] },
    }));
  await chrome.declarativeNetRequest.updateDynamicRules({ removeRuleIds: addRules.map(({ id }) => id), addRules });
}
