// A journal in the form in which it is stored, cut down to the room that there is.

import type { Issue, Line, LogPage } from "../wire.gen";
import { ignore } from "./async";
import { type Entry, hasFailed, Journal } from "./journal";

interface Checkpoint {
  pages: LogPage[];
  marks: Journal["marks"];
  lastOrder: number;
  lines: Line[];
  requests: Entry[];
  issues: Issue[];
}

/** Keeps what went wrong first, then the newest of the rest, in so many bytes. What is left out counts as dropped. */
export function checkpointOf(journal: Journal, room: number): Checkpoint {
  const lines = journal.lines.all();
  const requests = journal.requests.map((request) => ({ ...request, exchange: undefined }));
  const kept = new Set<object>();
  /** Keeps the newest entries that fit in that share of the room which is left. */
  const keep = (entries: object[], share: number) => {
    const floor = room * (1 - share);
    for (const entry of entries.toReversed()) {
      const bytes = kept.has(entry) ? 0 : bytesOf(JSON.stringify(entry)) + 1;
      if (room - bytes < Math.max(0, floor)) return;
      room -= bytes;
      kept.add(entry);
    }
  };
  const errors = lines.filter(({ level }) => level === "error");
  keep(errors, 0.6);
  keep(requests.filter(hasFailed), 0.5);
  keep(journal.issues, 0.3);
  keep(requests, 0.5);
  keep(lines, 1);

  // The drops are counted on a copy of the pages, because the live journal still has those entries.
  const copy = new Journal(ignore);
  copy.pages = journal.pages.map((page) => ({ ...page, url: page.url.slice(0, 500) }));
  const sift = <T extends { page?: number; count?: number }>(entries: T[], what: Parameters<Journal["drop"]>[0]) => {
    for (const entry of entries) if (!kept.has(entry)) copy.drop(what, entry.page, entry.count);
    return entries.filter((entry) => kept.has(entry));
  };
  return {
    pages: copy.pages,
    marks: journal.marks,
    lastOrder: journal.lines.newest,
    lines: sift(lines, "droppedLines"),
    requests: sift(requests, "droppedRequests"),
    issues: sift(journal.issues, "droppedIssues"),
  };
}

export function restoreCheckpoint(journal: Journal, checkpoint: Checkpoint): void {
  const { pages, marks, lastOrder, lines, requests, issues } = checkpoint;
  Object.assign(journal, { pages, marks, requests, issues, lines: journal.newLines(lastOrder) });
  journal.lines.restore(lines);
  journal.page.restarted = true;
  for (const request of requests) if (!request.ended) Object.assign(request, { ended: Date.now(), lost: true });
}

export function bytesOf(text: string): number {
  return new TextEncoder().encode(text).length;
}
