// Which documents are the answer to a POST. Reloading one sends the form again, and Chrome raises the tab to ask. An agent
// may take a tab long after, and nothing in a page tells, so this is noted for every tab: only the document's id.

import { ignore } from "./async";
import type { Tab } from "./state";
import { whenRestored } from "./state";

const KEY = "formResults";
const MAX_REMEMBERED = 200;

/** The tabs whose top frame's latest request was a POST. */
const posting = new Set<number>();
let documents: Promise<string[]> | undefined;

export async function showsFormResult(tab: Tab): Promise<boolean> {
  const frame = await chrome.webNavigation.getFrame({ tabId: tab.chromeId, frameId: 0 }).catch(ignore);
  if (frame?.errorOccurred) return posting.has(tab.chromeId);
  return !!frame && (await remembered()).includes(frame.documentId);
}

export function isPosting(chromeId: number): boolean {
  return posting.has(chromeId);
}

function remembered(): Promise<string[]> {
  documents ??= chrome.storage.session.get<{ [KEY]?: string[] }>(KEY).then((stored) => stored[KEY] ?? []);
  return documents;
}

function remember(documentId: string): void {
  documents = remembered().then((earlier) => {
    const all = [...earlier, documentId].slice(-MAX_REMEMBERED);
    chrome.storage.session.set({ [KEY]: all });
    return all;
  });
}

export function installFormResults(): void {
  chrome.webRequest.onBeforeRequest.addListener(
    whenRestored(({ tabId, method, documentLifecycle }) => {
      if (method === "POST") posting.add(tabId);
      else if (documentLifecycle !== "prerender") posting.delete(tabId);
    }),
    { urls: ["http://*/*", "https://*/*"], types: ["main_frame"] },
  );

  chrome.webNavigation.onCommitted.addListener(
    whenRestored(({ tabId, frameId, documentId }) => {
      if (frameId === 0 && posting.delete(tabId)) remember(documentId);
    }),
  );

  chrome.tabs.onRemoved.addListener((tabId) => posting.delete(tabId));
}
