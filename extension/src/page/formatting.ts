// Whether a field has only reformatted what it was given, as a mask does. Whatever could change the meaning is more
// than that: a sign, a decimal point, a symbol, a line or indentation.

const ALPHANUMERIC = /[\p{L}\p{N}]/u;
/** What a field may drop: spaces after the first character, brackets, and hyphens between groups of digits. */
const DROPPABLE = /(?<=\S\s*)\s|[()]|(?<=\d\)?\s*)-/g;

export function isReformatting(given: string, held: string): boolean {
  if (/[\n\t]/.test(given + held)) return false;
  const [wanted, found] = [withoutFormatting(given), withoutFormatting(held)];
  if (!ALPHANUMERIC.test(wanted)) return false;
  let matched = 0;
  for (let i = 0; i < found.length; i++) {
    if (found[i] === wanted[matched]) matched++;
    else if (!isHarmlessAddition(found, i)) return false;
  }
  return matched === wanted.length;
}

function withoutFormatting(text: string): string {
  const lower = text.toLowerCase().replace(DROPPABLE, "");
  // 12.50 is 12.5, and 12.00 is 12. Three zeros after a point may be thousands.
  return lower.replace(/^([^.]*\d)(?:\.0{1,2}|(\.\d*[1-9])0+)(\D*)$/, "$1$2$3");
}

function isHarmlessAddition(text: string, index: number): boolean {
  const [before, added, after] = [text.slice(0, index), text.charAt(index), text.slice(index + 1)];
  if (ALPHANUMERIC.test(added)) return false;
  if (/[-−]/.test(added)) return /[\p{L}\p{N}]$/u.test(before);
  if (!/[.,]/.test(added) || !/^\d/.test(after)) return true;
  const isRepeated = (before + after).includes(added);
  const isThousands = added === "," && /[1-9]\d*$/.test(before) && /^\d{3}(?!\d)/.test(after);
  return isRepeated || isThousands;
}
