// Downloads that a page begins while it is the agent's. Chrome allows a page one download for each real press, and holds
// any more until the person allows them. A synthetic press earns none, so the worker saves one file for it instead.

import { downloadKey } from "../common/report";
import { spendDownload } from "./activation";
import { report } from "./connection";

/** A download has begun to read its blob by then. */
const REVOKE_MS = 60_000;

export function noteDownload(event: NavigateEvent): void {
  const { url } = event.destination;
  // Chrome does not say which tab a download came from.
  report({ download: downloadKey(url) });
  // A request must stay the page's own, with its cookies and under the tab's rules. So only what needs none is taken.
  const canBeTaken = event.cancelable && /^(blob|data):/.test(url) && !mayBeSandboxed();
  if (!canBeTaken || !spendDownload()) return;
  event.preventDefault();
  saveCopy(url, event.downloadRequest ?? "");
}

/** Pages revoke the address as soon as they have clicked it, so it is read at once. */
async function saveCopy(url: string, name: string): Promise<void> {
  const blob = await fetch(url).then(
    (response) => response.blob(),
    () => undefined,
  );
  // Chrome keeps a page's name for a file, but would change the ending of ours to fit any other type.
  const copy =
    blob && URL.createObjectURL(name.includes(".") ? blob.slice(0, blob.size, "application/octet-stream") : blob);
  report({ save: { download: downloadKey(url), copy, name } });
  if (copy) setTimeout(() => URL.revokeObjectURL(copy), REVOKE_MS);
}

function mayBeSandboxed(): boolean {
  let frame: Window = window;
  while (frame.frameElement && !frame.frameElement.hasAttribute("sandbox")) frame = frame.parent;
  return frame !== top;
}
