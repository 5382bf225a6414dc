// The page clock. Chrome starves a hidden tab of timers and frames. While an agent is at work there, the clock runs
// them on time instead. In a visible tab, and once the agent has been away for a few seconds, it does nothing.

import type { TabState } from "../../common/port";
import { tab } from "../context";
import { installed } from "../patch";
import { installAnimations } from "./animations";
import { installEarlyEvents } from "./early";
import { installFocus } from "./focus";
import { installFragments } from "./fragment";
import { installFrames, invalidate } from "./frames";
import { installImages } from "./images";
import { intersectionObservers } from "./intersection";
import { jobs, now, runOwedJobs } from "./loop";
import { installMediaQueries } from "./media";
import { resizeObservers } from "./resize";
import { type Job, PRIORITY } from "./scheduler";
import { installTasks } from "./tasks";
import { installTimers } from "./timers";
import { installViewTransitions } from "./transitions";
import { installView } from "./view";

/** Its due time is when the agent's work ends. */
const stop: Job = { due: 0, priority: PRIORITY["user-blocking"], run: update };

/** The page's first scripts may run before the worker has said whose tab this is, so everything is noted from the start. */
export function installClock(): void {
  window.addEventListener("visibilitychange", update, { capture: true, signal: installed });
  installEarlyEvents();
  installTimers();
  installTasks();
  installFrames();
  installImages();
  installFocus();
  installMediaQueries();
  installFragments(invalidate);
  installView(invalidate);
  installAnimations(invalidate);
  resizeObservers.install(invalidate);
  intersectionObservers.install(invalidate);
  installViewTransitions(() => jobs.isRunning || (document.hidden && !tab.state));
}

export function setClock({ inCall, clockMs }: TabState): void {
  jobs.remove(stop);
  stop.due = inCall ? Number.POSITIVE_INFINITY : now() + clockMs;
  jobs.add(stop);
  update();
}

/** Leaves every callback to Chrome, for good. */
export function stopClock(): void {
  jobs.setRunning(false);
  runOwedJobs();
}

function update(): void {
  const shouldRun = document.hidden && now() < stop.due && !installed.aborted;
  if (shouldRun === jobs.isRunning) return;
  jobs.setRunning(shouldRun);
  if (shouldRun) invalidate();
}
