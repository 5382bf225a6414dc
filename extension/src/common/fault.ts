import type { Code, Failure } from "../wire.gen";

/** A failure that an agent should read: the value, the cause and the next step. */
export class Fault extends Error {
  constructor(
    readonly code: Code,
    message: string,
    readonly refusedCommand?: string,
  ) {
    super(message);
  }
}

export function frameGone(frame: number): Fault {
  return new Fault("STALE_REF", `frame f${frame} is no longer in the page. Take a new snapshot.`);
}

export function pageChanged(): Fault {
  return new Fault(
    "PAGE_CHANGED",
    "the page was replaced during the call. Take a snapshot to see where the tab is now.",
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toFailure(error: unknown): Failure {
  if (error instanceof Fault) return { code: error.code, message: error.message, refusedCommand: error.refusedCommand };
  return { code: "INTERNAL", message: messageOf(error) };
}
