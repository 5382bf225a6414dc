const MAX_CONTEXT = 50;

/** Finds a line of one text in a later version, by as many of the lines around it as make it the only one. */
export function movedLine(before: string, after: string, line: number): number | undefined {
  if (before === after) return line;
  const [old, now] = [before.split("\n"), after.split("\n")];
  let candidates = [...now.keys()];
  for (let reach = 0; reach <= MAX_CONTEXT; reach++) {
    const isSame = (at: number, offset: number) => now[at + offset] === old[line - 1 + offset];
    candidates = candidates.filter((at) => isSame(at, -reach) && isSame(at, reach));
    // One line alone may be a twin of the one that was deleted.
    if (reach > 0 && candidates.length <= 1) break;
  }
  return candidates.length === 1 ? (candidates[0] as number) + 1 : undefined;
}
