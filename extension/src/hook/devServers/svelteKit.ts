// SvelteKit is served by Vite. It tells of a file that its server cannot compile while the page is being requested, and
// so only to the page before. The new one says "Internal Error", and stays when the file is mended.

import { type Adapter, hasGlobal, isServerErrorPage, reportHotEvent } from "./adapter";
import { vite } from "./vite";

const POLL_MS = 300;

// Taken now, so that these requests are not work that an action waits for.
const { fetch } = window;

let isAsking = false;
let answeredAt = 0;

export const svelteKit: Adapter = {
  name: "SvelteKit",
  isPresent: () => hasGlobal("__sveltekit_dev"),

  isStarting() {
    if (vite.isStarting?.()) return true;
    if (!isServerErrorPage()) return false;
    if (!answeredAt) askAgain();
    // The error comes over the socket, and so may come a moment after the answer.
    return !answeredAt || performance.now() - answeredAt < POLL_MS;
  },

  async poll() {
    if (!isServerErrorPage() || vite.isStarting?.() || performance.now() - answeredAt < POLL_MS) return;
    if (!(await askAgain())) return;
    reportHotEvent({ kind: "coming" });
    location.reload();
  },
};

/** Reports whether the server now has the page. If it has not, it tells why once more. */
async function askAgain(): Promise<boolean> {
  if (isAsking) return false;
  isAsking = true;
  const response = await fetch(location.href, { method: "HEAD", headers: { Accept: "text/html" } }).catch(() => {});
  isAsking = false;
  answeredAt = performance.now();
  return !!response?.ok;
}
