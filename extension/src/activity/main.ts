// The activity page. It reads the log from storage, and draws it again whenever that changes.

import { CHUNK_DEEDS, CHUNK_PREFIX, chunksIn, type Deed, isKept, MAX_CHUNKS, MAX_DAYS } from "../common/activity";
import { POPUP_PORT } from "../common/popup";
import { byId, fill } from "../popup/dom";
import { matches, visitCard, visitsOf } from "./views";

const PAGE_DEEDS = 300;

const control = (id: string) => byId(id) as HTMLInputElement;
const confirmation = byId("confirm") as HTMLDialogElement;

/** Newest first. */
let deeds: Deed[] = [];
let shown = PAGE_DEEDS;

async function load(): Promise<void> {
  const chunks = chunksIn(await chrome.storage.local.get(null));
  deeds = chunks
    .flatMap(([, chunk]) => chunk.deeds.filter(isKept))
    .reverse()
    .sort((a, b) => b.at - a.at);
  offer("agent", "All agents");
  offer("site", "All sites");
  draw();
}

function offer(key: "agent" | "site", all: string): void {
  const { value: chosen } = control(key);
  const values = [...new Set(deeds.map((deed) => deed[key]))].sort();
  fill(key, [new Option(all, ""), ...values.map((value) => new Option(value, value))]);
  control(key).value = values.includes(chosen) ? chosen : "";
}

function chosenDeeds(): Deed[] {
  const fits = (deed: Deed, key: "agent" | "site") => !control(key).value || control(key).value === deed[key];
  return deeds.filter((deed) => fits(deed, "agent") && fits(deed, "site") && matches(deed, control("search").value));
}

function draw(): void {
  const chosen = chosenDeeds();
  const count = `${deeds.length.toLocaleString()} ${deeds.length === 1 ? "entry" : "entries"}`;
  const found = chosen.length === deeds.length ? count : `${chosen.length.toLocaleString()} of ${count}`;
  fill("found", [deeds.length ? found : "Nothing yet. What agents read, click, type and send will be listed here."]);
  fill("visits", visitsOf(chosen.slice(0, shown)).map(visitCard));
  byId("more").hidden = chosen.length <= shown;
}

/** Saves what the search has found, oldest first. */
function exportDeeds(): void {
  const entries = chosenDeeds()
    .toReversed()
    .map((deed) => ({ ...deed, at: new Date(deed.at).toISOString() }));
  const file = new Blob([JSON.stringify({ version: 1, entries }, null, 2)], { type: "application/json" });
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: "offstage-activity.json",
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** The worker does it, since it may hold entries that it has yet to write. */
function clear(): void {
  const port = chrome.runtime.connect({ name: POPUP_PORT });
  port.onMessage.addListener((message) => "op" in message && port.disconnect());
  port.postMessage({ op: "clearActivity" });
}

const most = (CHUNK_DEEDS * MAX_CHUNKS).toLocaleString();
byId("limits").textContent = `Kept only in this browser, for ${MAX_DAYS} days or ${most} entries.`;
for (const id of ["search", "agent", "site"]) {
  byId(id).oninput = () => {
    shown = PAGE_DEEDS;
    draw();
  };
}
byId("more").onclick = () => {
  shown += PAGE_DEEDS;
  draw();
};
byId("export").onclick = exportDeeds;
byId("clear").onclick = () => confirmation.showModal();
confirmation.onsubmit = ({ submitter }) => {
  if ((submitter as HTMLButtonElement).value === "clear") clear();
};
chrome.storage.local.onChanged.addListener((changes) => {
  if (Object.keys(changes).some((key) => key.startsWith(CHUNK_PREFIX))) load();
});
load();
