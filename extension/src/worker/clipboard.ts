// Each agent's own clipboard. It is kept only in memory, and only the origin that copied something can read it unasked.

import type { Clip } from "../wire.gen";
import { pageConnected, pageReported, post } from "./pages";
import { runtimeOf } from "./runtime";
import { type Agent, agents, type Tab, tabs } from "./state";
import { notify, workLeftMs } from "./tabs";

const MAX_CHARACTERS = 1_000_000;
/** The server redacts a notice's text before it shortens it for the reply. */
const NOTICE_CHARACTERS = 4000;

const clipboards = new WeakMap<Agent, { clip: Clip; origin?: string }>();

export function readClipboard(agent: Agent): Clip | undefined {
  return clipboards.get(agent)?.clip;
}

function store(tab: Tab, frame: number, { text, html }: Clip): void {
  const agent = agents.get(tab.holder ?? "");
  // A page can copy only in answer to a gesture. So it is with the agent's clipboard, whatever the page reports.
  const followsAction = !!tab.acting && (tab.calls > 0 || workLeftMs(tab) > 0);
  if (!agent || !followsAction || typeof text !== "string") return;
  const markup = typeof html === "string" && html.length <= MAX_CHARACTERS ? html : undefined;
  const isTooLong = text.length > MAX_CHARACTERS;
  const origin = runtimeOf(tab).pages.get(frame)?.port.sender?.origin;
  if (isTooLong) clipboards.delete(agent);
  else clipboards.set(agent, { clip: { text, html: markup }, origin });
  tab.notices = tab.notices.filter(({ copied }) => !copied);
  notify(tab, {
    copied: { start: text.slice(0, NOTICE_CHARACTERS), length: text.length, hasHTML: !!markup, isTooLong },
  });
  for (const held of tabs.values()) {
    if (held.holder === agent.id) for (const { port } of runtimeOf(held).pages.values()) tell(port, agent);
  }
}

function tell(port: chrome.runtime.Port, agent: Agent): void {
  const { clip, origin } = clipboards.get(agent) ?? {};
  const isOwn = origin !== "null" && origin === port.sender?.origin;
  post(port, { readableClip: (isOwn && clip) || null });
}

export function installClipboard(): void {
  pageReported.on((tab, report, frame) => {
    if ("copied" in report && report.copied) store(tab, frame, report.copied);
  });
  pageConnected.on((tab, _, { port }) => {
    const agent = agents.get(tab.holder ?? "");
    if (agent && clipboards.has(agent)) tell(port, agent);
  });
}
