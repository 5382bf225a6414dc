import { clip } from "../../common/lines";
import type { HotEvent } from "../../wire.gen";
import { report } from "../context";
import { installed } from "../patch";

/** What is particular to one dev server. */
export interface Adapter {
  name: string;
  isPresent(): boolean;
  /** Whether a socket is the one over which it tells of its builds. */
  owns?(socket: WebSocket): boolean;
  hear?(message: unknown, socket: WebSocket): void;
  /** The error that the page shows, which its socket may have told before the hook came. */
  shownError?(): HotEvent | undefined;
  /** Whether it has yet to learn if the page compiled. */
  isStarting?(): boolean;
  /** Called again and again while an agent waits for an update. */
  poll?(): void;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours begin with an escape.
const COLOUR = /\u001b\[[\d;]*m/g;
const SERVERS_FRAME = /^\s+at .*\n?/gm;
const PLACE = /[^\s:'"(]+\.\w+:\d+:\d+/;

export function reportHotEvent(hot: HotEvent): void {
  if (!installed.aborted) report({ hot });
}

/** A compiler's message, which names its place somewhere in its text unless one is given. */
export function brokenBy(text: string, place?: string): HotEvent {
  const message = clip(text.replace(COLOUR, "").replace(SERVERS_FRAME, "").trim());
  return { kind: "broken", message, files: [place ?? PLACE.exec(message)?.[0] ?? "the page"] };
}

export function hasGlobal(prefix: string): boolean {
  return Object.keys(window).some((name) => name.startsWith(prefix));
}

export function isServerErrorPage(): boolean {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return (load?.responseStatus ?? 0) >= 500;
}
