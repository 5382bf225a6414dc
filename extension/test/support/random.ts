/** A seeded source of choices, so that a failure can be repeated. */
export class Random {
  constructor(private state: number) {}

  /** A whole number from 0 to limit - 1, by the mulberry32 generator. */
  below(limit: number): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % limit;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }
}

/** Checks a property once for each seed, and names the seed that fails. */
export function forSeeds(count: number, check: (random: Random) => void): void {
  for (let seed = 1; seed <= count; seed++) {
    try {
      check(new Random(seed));
    } catch (cause) {
      throw new Error(`It fails with seed ${seed}.`, { cause });
    }
  }
}
