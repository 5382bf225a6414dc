// The popup's parts, each a function of the overview.

import { labelOf } from "../common/activity";
import type { AgentView, HeldTab, Overview } from "../common/popup";
import { button, type Child, h } from "./dom";
import type { Tell } from "./main";
import { grantRows } from "./sites";

interface LinkView {
  tone: "good" | "idle" | "bad";
  headline: string;
  advice: Child[];
}

export function describeLink({ link, paused, isPaired, agents }: Overview): LinkView {
  const run = (command: string, rest: string): Child[] => ["Run ", h("code", `offstage ${command}`), rest];
  switch (link.kind) {
    case "not installed":
      return {
        tone: "bad",
        headline: "Not set up for this browser",
        advice: run("install", ". For a Snap or Flatpak browser, pair it below instead."),
      };
    case "relay failed":
      return {
        tone: "bad",
        headline: "The relay stopped",
        advice: [`${link.detail} `, ...run("doctor", " to see why.")],
      };
    case "wrong code":
      return {
        tone: "bad",
        headline: "The pairing code was refused",
        advice: run("pair", ", then unpair below and enter the code that it prints."),
      };
    case "versions differ":
      return {
        tone: "bad",
        headline: `The relay is version ${link.detail}`,
        advice: run("install", ", then reload this extension."),
      };
    case "connecting":
      return { tone: "idle", headline: "Connecting…", advice: [] };
  }
  if (paused) return { tone: "idle", headline: "Paused", advice: ["No agent can read or touch any tab."] };
  if (link.kind === "awaiting relay") {
    return {
      tone: "idle",
      headline: "Paired, and waiting",
      advice: ["The link comes up when an agent needs this browser."],
    };
  }
  const linked = agents.filter((agent) => agent.isLinked).length;
  const headline = isPaired ? "Connected by websocket" : "Connected";
  return {
    tone: "good",
    headline: linked ? `${headline} to ${linked === 1 ? "1 agent" : `${linked} agents`}` : headline,
    advice: [],
  };
}

export function handoffCards({ agents }: Overview, tell: Tell): Child[] {
  return agents.flatMap(({ name, tabs }) =>
    tabs.map(({ handle, chromeId, title, handoff }) => {
      if (handoff === undefined) return undefined;
      const answer = (isDone: boolean) => () => tell("answerHandoff", { handle, isDone });
      return h(
        "div.card.handoff",
        h("h2", `${name} needs you`),
        h("p", handoff),
        h(
          "div.row",
          button("Go to tab", title, () => goTo(chromeId)),
          h("span.grow"),
          button("Decline", title, answer(false)),
          button("Done", title, answer(true), "primary"),
        ),
      );
    }),
  );
}

export function agentCards({ agents }: Overview, thisTab: chrome.tabs.Tab | undefined, tell: Tell): Child[] {
  if (!agents.length) return [h("p.quiet", "No agent is using this browser.")];
  return agents.map((agent) => agentCard(agent, thisTab, tell));
}

function agentCard(agent: AgentView, thisTab: chrome.tabs.Tab | undefined, tell: Tell): Child {
  const { id, name, isLinked, debuggerRefused, tabs } = agent;
  const chromeId = /^https?:/.test(thisTab?.url ?? "") ? thisTab?.id : undefined;
  const canHand = chromeId !== undefined && !tabs.some((tab) => tab.chromeId === chromeId);
  return h(
    "div.card",
    h(
      "div.row",
      h("h3.grow", name, !isLinked && h("span.quiet", " · not connected")),
      canHand && button("Hand over this tab", `to ${name}`, () => tell("hand", { chromeId, agent: id })),
    ),
    tabs.length ? h("ul", ...tabs.map((tab) => tabRow(tab, tell))) : h("p.quiet", "Holds no tab."),
    ...grantRows(agent, tell),
    debuggerRefused &&
      h(
        "div.row",
        h("span.grow.quiet", "You cancelled its debugger."),
        button("Allow again", name, () => tell("allowDebugger", id)),
      ),
  );
}

function tabRow({ handle, chromeId, title, debugger: reason }: HeldTab, tell: Tell): Child {
  return h(
    "li.row",
    h(
      "div.grow",
      button(title || "Blank tab", `go to tab ${handle}`, () => goTo(chromeId), "link"),
      reason && h("p.debugger", `Debugger attached ${reason}`),
    ),
    button("Take back", title, () => tell("takeBack", handle)),
  );
}

export function recentActions({ recent }: Overview): Child[] {
  if (!recent.length) return [h("li.quiet", "Nothing yet.")];
  return recent.map(({ agent, tool, at }) => {
    const time = new Date(at).toLocaleTimeString([], { timeStyle: "medium", hourCycle: "h23" });
    return h("li.row", h("span.grow", labelOf(tool), h("span.quiet", ` · ${agent}`)), h("time.quiet", time));
  });
}

async function goTo(chromeId: number): Promise<void> {
  const tab = await chrome.tabs.update(chromeId, { active: true });
  if (tab) await chrome.windows.update(tab.windowId, { focused: true });
}
