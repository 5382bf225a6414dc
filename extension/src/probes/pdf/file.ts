// Chrome's viewer gives no extension the file that it shows, so it is fetched again, from the cache if it is there.

import { Fault } from "../../page/kit";

const MAX_MEGABYTES = 25;
const MAX_BYTES = MAX_MEGABYTES * 1_000_000;
/** The header may follow other bytes, but lies within these. */
const HEADER_BYTES = 1024;
const INSTEAD = "browser_screenshot shows what is in view.";

/** The request comes from the file's own frame, so it carries the person's sign-in. */
export async function fetchFile(): Promise<Uint8Array> {
  // It follows no redirect to another site, which the person may not have approved.
  const request: RequestInit = { cache: "force-cache", credentials: "include", mode: "same-origin" };
  const response = await fetch(location.href, request).catch(() => undefined);
  if (!response?.ok || !response.body) throw notGivenAgain(response ? `HTTP ${response.status}` : "the request failed");
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  if (Number(response.headers.get("content-length")) > MAX_BYTES) {
    await response.body.cancel();
    throw tooLarge();
  }
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > MAX_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());
  const start = new TextDecoder().decode(bytes.subarray(0, HEADER_BYTES));
  if (!start.includes("%PDF-")) throw notGivenAgain("the answer is no PDF");
  return bytes;
}

function tooLarge(): Fault {
  return new Fault("LIMIT_EXCEEDED", `this PDF is over ${MAX_MEGABYTES} MB, the most that is read. ${INSTEAD}`);
}

function notGivenAgain(cause: string): Fault {
  const when = "as after a form or a link that works only once";
  return new Fault(
    "RESTRICTED_PAGE",
    `this is a PDF that its address does not give again (${cause}), ${when}. ${INSTEAD}`,
  );
}
