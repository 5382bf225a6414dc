// What goes into the activity log: each call on a page, each write that a page sends for an agent, and each download.

import { clip } from "../common/lines";
import type { Request } from "../wire.gen";
import { storeDeed } from "./deedStore";
import { isBeacon, isWrite } from "./journal";
import { requestEnded } from "./requests";
import { runtimeOf } from "./runtime";
import { secretsOf } from "./secrets";
import { type Agent, agents, type Tab } from "./state";
import { noticeAdded } from "./tabs";

const MAX_TEXT = 400;
const MAX_PATH = 200;
const MIN_SECRET = 4;
/** A long run of letters and digits in a path may be a key, as in a link that resets a password. */
const OPAQUE = /(?=[\w-]*\d)[\w-]{24,}/g;

/** at is when it began, so that a call comes before what it caused. */
export function logDeed(agent: Agent, address: string, kind: string, text: string, at = Date.now()): void {
  const site = URL.parse(address)?.host;
  if (!site) return;
  const path = kind === "sent" ? "" : pathOf(agent, address);
  storeDeed({ at, agent: agent.name, site, path, kind, text: clip(masked(agent, text), MAX_TEXT) });
}

function pathOf(agent: Agent, address: string): string {
  return clip(masked(agent, URL.parse(address)?.pathname ?? "").replace(OPAQUE, "…"), MAX_PATH);
}

function masked(agent: Agent, text: string): string {
  const spellings = secretsOf(agent)
    .filter(({ length }) => length >= MIN_SECRET)
    .flatMap((secret) => [secret, encodeURIComponent(secret.toWellFormed()), encodeURI(secret.toWellFormed())]);
  return spellings.sort((a, b) => b.length - a.length).reduce((rest, secret) => rest.replaceAll(secret, "••••"), text);
}

/** A write is listed under the site that it went to. */
function logWrite(tab: Tab, request: Request): void {
  const agent = agents.get(tab.holder ?? "");
  if (!agent || !tab.isAgentsTurn || !isWrite(request) || isBeacon(request)) return;
  const { url, method, status, error = "no answer", began } = request;
  logDeed(agent, url, "sent", `${method} ${pathOf(agent, url)} ${status ?? error}`, began);
}

export function installDeeds(): void {
  requestEnded.on(logWrite);

  noticeAdded.on((tab, { download }) => {
    const agent = agents.get(tab.holder ?? "");
    if (!agent || !download?.done) return;
    const name = download.path?.split(/[\\/]/).at(-1) ?? "";
    logDeed(agent, runtimeOf(tab).callUrl ?? download.url, "downloaded", name);
  });
}
