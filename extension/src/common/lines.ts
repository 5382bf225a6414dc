import type { Line } from "../wire.gen";

export const MAX_LINES = 1000;
export const MAX_TEXT = 2000;

/** Console lines in bounded room. Repeats are grouped, and an error goes only when there is nothing else to drop. */
export class Lines {
  private readonly errors = new Map<string, Line>();
  private others: Line[] = [];

  constructor(
    private lastOrder = 0,
    private readonly dropped: (line: Line) => void,
  ) {}

  get newest(): number {
    return this.lastOrder;
  }

  /** An error is merged with an equal one anywhere. Other lines merge only with the line before, to keep their order. */
  add(line: Line): void {
    const previous = this.others.at(-1);
    if (line.level === "error") {
      const key = JSON.stringify([line.page, line.frame, line.text, line.stack]);
      absorb(line, this.errors.get(key));
      this.errors.delete(key);
      this.errors.set(key, line);
    } else {
      if (previous?.order === this.lastOrder && isSame(previous, line)) absorb(line, this.others.pop());
      this.others.push(line);
    }
    line.order = ++this.lastOrder;
    if (this.errors.size + this.others.length > MAX_LINES) this.evict(line);
  }

  /** Takes back one repeat of the newest uncaught error with that text, and reports whether there was one. */
  retract(text: string, stack?: string): boolean {
    const isMeant = (line: Line) => line.isUncaught && line.text === text && line.stack === stack;
    const [key, line] = [...this.errors].findLast(([, other]) => isMeant(other)) ?? [""];
    if (line && --line.count < 1) this.errors.delete(key);
    return !!line;
  }

  /** Puts back lines that came from all(), with their order numbers. */
  restore(lines: Line[]): void {
    const newest = this.lastOrder;
    for (const line of lines) {
      const { order } = line;
      this.add(line);
      line.order = order;
    }
    this.lastOrder = newest;
  }

  /** Oldest first. */
  all(): Line[] {
    return [...this.errors.values(), ...this.others].sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
  }

  hasErrorCausedSince(time: number): boolean {
    return this.errors.values().some(({ causedAt = 0 }) => causedAt >= time);
  }

  keep(isKept: (line: Line) => boolean): void {
    this.others = this.others.filter(isKept);
    for (const [key, line] of this.errors) if (!isKept(line)) this.errors.delete(key);
  }

  private evict(added: Line): void {
    const [key, oldestError] = this.errors.entries().next().value ?? [""];
    const oldest = this.others[0] === added ? undefined : this.others.shift();
    if (!oldest) this.errors.delete(key);
    this.dropped(oldest ?? oldestError ?? added);
  }
}

/** The later lines of a flood have no stack. */
function isSame(a: Line, b: Line): boolean {
  const isSamePlace = !b.stack || a.stack === b.stack;
  return a.text === b.text && a.level === b.level && isSamePlace && a.frame === b.frame && a.page === b.page;
}

function absorb(line: Line, earlier: Line | undefined): void {
  line.count += earlier?.count ?? 0;
  line.causedAt ??= earlier?.causedAt;
  if (earlier?.stack) line.stack = earlier.stack;
}

export function clip(text: string, limit = MAX_TEXT): string {
  return text.length > limit ? `${text.slice(0, limit)}…` : text;
}
