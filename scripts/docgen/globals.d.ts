declare global {
  const browser: Browser;
  /** What browser_script's args, or the command line, gave. */
  const args: Record<string, unknown>;
  function sleep(ms: number): Promise<void>;
}

export interface Browser extends Tools {
  /**
   * Runs work for each item in a few scratch tabs at once: 6 unless tabs says otherwise, and at most 8. The results keep
   * the list's order. An item whose work throws gives {error}.
   */
  each<Item, Result>(
    list: Iterable<Item>,
    work: (item: Item, tab: ScratchTab, index: number) => Result | Promise<Result>,
    options?: { tabs?: number },
  ): Promise<Array<Result | { error: FaultError & { line?: number } }>>;
}

export interface ScratchTab extends Tools {
  handle: string;
}

/** A call that fails throws an Error with the fields of a FaultError, its notes, and in result how far it got. */
export type Answer<Result> = Promise<Result extends string ? Result : Result & Beside>;

/** These can be read from a result, but stay out of what a script returns. */
export interface Beside {
  /** What happened beside the call, such as a dialog, a download or the writes that it sent. */
  notes: string[];
  /** What include asked for. */
  sections?: Array<{ name: string; result?: unknown; error?: FaultError }>;
}
