// The activity log, as the worker stores it and the activity page reads it.

export interface Deed {
  at: number;
  agent: string;
  site: string;
  /** The page's path, without its query. */
  path: string;
  /** A tool's name, "sent" or "downloaded". */
  kind: string;
  text: string;
  /** Set if it happened several times in a row. */
  count?: number;
}

/** The log is stored in chunks, so that a new entry rewrites only the last. Their keys end in a rising number. */
export interface Chunk {
  version: 1;
  deeds: Deed[];
}

export const CHUNK_PREFIX = "activity:";
export const CHUNK_DEEDS = 100;
export const MAX_CHUNKS = 50;
export const MAX_DAYS = 30;

/** Oldest first. */
export function chunksIn(stored: Record<string, unknown>): [number: number, Chunk][] {
  return Object.entries(stored)
    .filter(([key]) => key.startsWith(CHUNK_PREFIX))
    .map(([key, chunk]): [number, Chunk] => [Number(key.slice(CHUNK_PREFIX.length)), chunk as Chunk])
    .sort(([a], [b]) => a - b);
}

export function isKept({ at }: Deed): boolean {
  return Date.now() - at < MAX_DAYS * 86_400_000;
}

export function labelOf(kind: string): string {
  return kind.replace(/^browser_/, "").replaceAll("_", " ");
}
