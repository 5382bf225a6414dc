// The toolbar badge: the most pressing of a request for the person, a pause, and the number of tabs held.

import { recentCalls } from "./recent";
import { runtimeOf } from "./runtime";
import { agents, controls, stateChanged, tabs } from "./state";

/** How long after a call the badge still shows that an agent is at work. */
const ACTIVE_MS = 2000;

let shown = "";
let fading: ReturnType<typeof setTimeout> | undefined;

function badge(): { text: string; color: string; title: string } {
  const needsPerson =
    tabs.values().some((tab) => runtimeOf(tab).handoff !== undefined) ||
    agents.values().some((agent) => agent.questions?.length);
  if (needsPerson) return { text: "!", color: "#ffc94d", title: "Offstage: an agent is waiting for you" };
  if (controls.paused) return { text: "II", color: "#6b6580", title: "Offstage: paused" };
  const held = [...tabs.values()].filter((tab) => tab.holder && !tab.scratch);
  if (!held.length) return { text: "", color: "#6b6580", title: "Offstage" };
  const isActive = held.some((tab) => tab.calls > 0) || Date.now() - (recentCalls[0]?.at ?? 0) < ACTIVE_MS;
  const title = `Offstage: agents ${isActive ? "are working in" : "hold"} ${held.length === 1 ? "a tab" : `${held.length} tabs`}`;
  return { text: String(held.length), color: isActive ? "#15803d" : "#6d3fe0", title };
}

function update(): void {
  const { text, color, title } = badge();
  if (shown === text + title) return;
  shown = text + title;
  chrome.action.setBadgeText({ text });
  chrome.action.setBadgeBackgroundColor({ color });
  chrome.action.setTitle({ title });
}

export function installBadge(): void {
  stateChanged.on(() => {
    update();
    clearTimeout(fading);
    fading = setTimeout(update, ACTIVE_MS);
  });
}
