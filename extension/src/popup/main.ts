// The person's popup. It keeps no state: it draws each overview that the worker sends, and passes on what is pressed.

import { type Overview, POPUP_PORT, type PopupOps, type ToPopup } from "../common/popup";
import type { Access } from "../common/sites";
import { byId, fill } from "./dom";
import { accessOptions, describeSites, offerCard, questionCards, siteRows } from "./sites";
import { agentCards, describeLink, handoffCards, recentActions } from "./views";

export type Tell = <Op extends keyof PopupOps>(op: Op, params: PopupOps[Op]["params"]) => void;

let port: chrome.runtime.Port;
let latest: Overview | undefined;
let thisTab: chrome.tabs.Tab | undefined;

const sendToWorker: Tell = (op, params) => port.postMessage({ op, params });
const field = (id: string) => byId(id) as HTMLInputElement;

function draw(overview: Overview): void {
  const isFirst = !latest;
  latest = overview;
  const { tone, headline, advice } = describeLink(overview);
  byId("status").className = tone;
  byId("headline").textContent = headline;
  fill("advice", advice);
  byId("pause").textContent = overview.paused ? "Resume" : "Pause all";
  byId("pause").classList.toggle("primary", overview.paused);
  fill("offer", offerCard(overview, sendToWorker));
  fill("questions", questionCards(overview, sendToWorker));
  fill("handoffs", handoffCards(overview, sendToWorker));
  fill("agents", agentCards(overview, thisTab, sendToWorker));
  fill("recent", recentActions(overview));
  fill("sites", siteRows(overview, sendToWorker));
  byId("sites-summary").textContent = describeSites(overview);
  byId("pair").hidden = overview.isPaired;
  byId("paired").hidden = !overview.isPaired;
  if (isFirst) field("rename-field").value = overview.name;
}

function receive(message: ToPopup): void {
  if ("overview" in message) {
    draw(message.overview);
    return;
  }
  const { op, refusal } = message;
  const outcome = document.getElementById(`${op}-outcome`) ?? byId("outcome");
  outcome.textContent = refusal ?? (op === "rename" ? "Saved." : "");
  outcome.classList.toggle("refusal", !!refusal);
  if (!refusal && (op === "addSite" || op === "pair")) field(`${op}-field`).value = "";
}

function connect(): void {
  port = chrome.runtime.connect({ name: POPUP_PORT });
  port.onMessage.addListener(receive);
  port.onDisconnect.addListener(() => setTimeout(connect, 200));
}

byId("pause").onclick = () => sendToWorker("pause", !latest?.paused);
byId("unpair").onclick = () => sendToWorker("pair", "");
byId("addSite-access").append(...accessOptions("block"));
byId("addSite").onsubmit = (event) => {
  event.preventDefault();
  sendToWorker("addSite", { site: field("addSite-field").value, access: field("addSite-access").value as Access });
};
for (const op of ["rename", "pair"] as const) {
  byId(op).onsubmit = (event) => {
    event.preventDefault();
    sendToWorker(op, field(`${op}-field`).value);
  };
}

chrome.tabs.query({ active: true, currentWindow: true }).then(([tab]) => {
  thisTab = tab;
  connect();
});
