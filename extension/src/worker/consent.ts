// The person's choices by site as they stand for one agent, and the questions that wait for their answer.

import { accessToHost, type Consent, hostOf, namedSite } from "../common/sites";
import { Signal } from "./async";
import { type Agent, controls, save } from "./state";

const MAX_QUESTIONS = 10;
/** Frames and checked links get only this many, so that adverts cannot bury what the agent is waiting for. */
const MAX_MINOR_QUESTIONS = 5;

export const consentChanged = new Signal<[]>();

/** An answer counts only while its site is still one to ask about. */
export function consentFor(agent: Agent | undefined): Consent {
  const sites = { ...controls.sites };
  for (const [site, { answer }] of Object.entries(agent?.grants ?? {})) {
    if (accessToHost(controls, site) === "ask") sites[site] = answer === "no" ? "block" : "allow";
  }
  return { sites, others: controls.others };
}

/** The site that a question about the address names. Its answer takes in the subdomains. */
export function siteOf(address: string): string {
  const host = hostOf(address);
  return namedSite(controls, host) ?? host;
}

/** Shows the question in the badge and the popup. Answers whether it is there. */
export function askPerson(agent: Agent, address: string, isMinor = false): boolean {
  const [site, waiting] = [siteOf(address), agent.questions ?? []];
  if (waiting.includes(site)) return true;
  if (isMinor && waiting.length >= MAX_MINOR_QUESTIONS) return false;
  agent.questions = [...waiting, site].slice(-MAX_QUESTIONS);
  save();
  return true;
}
