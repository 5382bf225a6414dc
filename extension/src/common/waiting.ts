import type { Waiting } from "../wire.gen";

export function isWaiting(waiting: Waiting): boolean {
  return Object.values(waiting).some(Boolean);
}

/** What several frames are waiting for together. */
export function sumOf(parts: Waiting[]): Waiting {
  const count = (kind: keyof Waiting) => parts.reduce((sum, part) => sum + Number(part[kind] ?? 0), 0);
  return {
    navigation: count("navigation") > 0,
    load: count("load") > 0,
    requests: count("requests"),
    downloads: count("downloads"),
    timers: count("timers"),
    frames: count("frames"),
    animations: count("animations"),
    transactions: count("transactions"),
  };
}
