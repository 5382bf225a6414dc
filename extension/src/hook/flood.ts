// The end of a flood of console calls. Only the newest fit in the log, so none is formatted until they are sent.

import { MAX_LINES } from "../common/lines";
import type { Level } from "../wire.gen";

interface Call {
  level: Level;
  args: unknown[];
  count: number;
}

export class Flood {
  dropped = 0;
  private readonly calls: Call[] = [];
  private added = 0;

  constructor(readonly causedAt?: number) {}

  add(level: Level, args: unknown[]): void {
    const last = this.calls[(this.added + MAX_LINES - 1) % MAX_LINES];
    if (last?.level === level && isRepeat(last.args, args)) {
      last.count++;
      return;
    }
    const slot = this.added++ % MAX_LINES;
    this.dropped += this.calls[slot]?.count ?? 0;
    this.calls[slot] = { level, args, count: 1 };
  }

  /** Oldest first. */
  all(): Call[] {
    const oldest = this.added % MAX_LINES;
    return [...this.calls.slice(oldest), ...this.calls.slice(0, oldest)];
  }
}

function isRepeat(before: unknown[], now: unknown[]): boolean {
  if (before.length !== now.length) return false;
  for (let i = 0; i < now.length; i++) if (before[i] !== now[i]) return false;
  return true;
}
