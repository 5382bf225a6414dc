// Keeps what the person does in a recorded tab until its agent asks for it.

import type { Gesture } from "../wire.gen";
import { ignore, within } from "./async";
import { callPage } from "./pageCalls";
import { connectedFrames, pageConnected, pageReported } from "./pages";
import { save, type Tab, whenRestored } from "./state";
import { heldByChromeId, isActing, tabReleased, tabStateChanged } from "./tabs";

const MAX_GESTURES = 1000;
const LISTEN_MS = 2000;
/** The ways in which a person leaves a page without touching it. */
const FROM_OUTSIDE = /^(typed|auto_bookmark|generated|keyword|reload|forward_back|from_address_bar)$/;

export async function record(isOn: boolean, tab: Tab, abort: AbortSignal): Promise<Gesture[]> {
  const wasOn = !!tab.gestures;
  if (isOn && !wasOn) {
    tab.gestures = [];
    tabStateChanged.emit(tab);
  }
  // A frame's answer comes after every gesture that it has sent.
  await Promise.all(connectedFrames(tab).map((frame) => listenIn(tab, frame, abort)));
  const gestures = tab.gestures?.splice(0) ?? [];
  if (!isOn) {
    tab.gestures = undefined;
    tabStateChanged.emit(tab);
  }
  if (gestures.length || isOn !== wasOn) save();
  return gestures;
}

function listenIn(tab: Tab, frame: number, abort = new AbortController().signal): Promise<unknown> {
  return callPage(tab, frame, "page.flows/listen", undefined, within(LISTEN_MS, abort)).catch(ignore);
}

function keep(tab: Tab | undefined, gesture: Gesture): void {
  if (!tab?.gestures || isActing(tab) || tab.gestures.length >= MAX_GESTURES) return;
  tab.gestures.push(gesture);
  save();
}

export function installRecorder(): void {
  pageConnected.on((tab, frame) => {
    if (tab.gestures) listenIn(tab, frame);
  });

  pageReported.on((tab, report) => {
    if ("gesture" in report) keep(tab, report.gesture);
  });

  tabReleased.on((tab) => {
    tab.gestures = undefined;
  });

  chrome.webNavigation.onCommitted.addListener(
    whenRestored(({ tabId, frameId, url, transitionType, transitionQualifiers }) => {
      const ways: string[] = [transitionType, ...transitionQualifiers];
      const isPersons = ways.some((way) => FROM_OUTSIDE.test(way)) && !ways.includes("client_redirect");
      if (frameId === 0 && isPersons && url.startsWith("http"))
        keep(heldByChromeId(tabId), { kind: "visit", at: Date.now(), values: [url] });
    }),
  );
}
