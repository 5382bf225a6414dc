// Compares what a field holds with what was meant.

import type { Expectation, Held } from "../wire.gen";
import { wasUntouched } from "./changeEvents";
import { holdsChoice } from "./choices";
import { controlOf } from "./describe";
import { focused } from "./dom";
import { editContextOf } from "./editContext";
import { collapsesSpaces } from "./editing";
import { readModel, readModelToCaret, writesTabsAsSpaces } from "./editorModel";
import { hasGaps, hostOf, isSink, isTerminal, surfaceOf } from "./editors";
import { fieldText } from "./fieldText";
import { isReformatting } from "./formatting";
import { stillThere } from "./refs";
import { isSecret } from "./secrets";
import { TextMap } from "./textMap";
import { type TypingWatch, typingWatchOf } from "./typingWatch";

const MAX_VALUE = 1000;

type Reading = Pick<Held, "matches" | "reformatted" | "partial"> & { text: string };

export async function readBack({ ref, values, isSettled }: Expectation): Promise<Held> {
  const element = stillThere(ref);
  const watch = typingWatchOf(ref);
  const dropped = watch?.takeDropped();
  if (!element) return { gone: true, dropped, matches: false, length: 0 };
  const [wanted = ""] = values;
  const control = controlOf(element);
  const isChosen = control === "select" || control === "picker";
  const { text, ...verdict } = isChosen
    ? { text: fieldText(element), matches: holdsChoice(element, values) }
    : await read(element, wanted, watch, !!isSettled);
  const isHidden = isSecret(element) || (!!watch?.hasMovedOn && element instanceof HTMLInputElement);
  return {
    ...verdict,
    losesTabs: verdict.matches && !!watch && wanted.includes("\t") && losesTabs(hostOf(element), watch),
    value: isHidden ? undefined : text.slice(0, MAX_VALUE),
    length: [...text].length,
    dropped,
    untouched: !isSink(element) && wasUntouched(element),
    invalid: isHidden ? undefined : (element as Partial<HTMLInputElement>).validationMessage,
    ...(watch && !verdict.matches && evidenceOf(element, wanted, watch)),
  };
}

function losesTabs(host: Element, watch: TypingWatch): boolean {
  if (focused() === host && !isSink(host) && collapsesSpaces(host)) watch.losesTabs ??= writesTabsAsSpaces(host);
  return !!watch.losesTabs;
}

function evidenceOf(element: Element, wanted: string, watch: TypingWatch): Partial<Held> {
  // A terminal leaves some keys, such as capitals, to the browser, and still acts on them.
  const consumed = isTerminal(element) ? watch.consumedShare > 0 || watch.hasArrived : watch.consumedShare === 1;
  return { consumed, arrived: watch.hasArrived, shown: watch.hasShown(wanted) };
}

async function read(element: Element, wanted: string, watch: TypingWatch | undefined, isSettled: boolean) {
  if (isTerminal(element)) return { text: "", matches: !wanted };
  if (watch && watch.boxes.length > 1 && isSpread(watch, wanted)) return readBoxes(watch.boxes, wanted);
  if (!isSink(element) && !hasGaps(element)) return compare(fieldText(element), wanted, watch);

  // Asking the model moves its selection, which would cancel a paste that is still under way.
  const fromModel = watch && isSettled && focused() === element ? await askModel(wanted, watch) : undefined;
  if (fromModel) return fromModel;
  const surface = isSink(element) ? surfaceOf(element) : element;
  const { text } = new TextMap(surface);
  // Some editors mark their lines as decoration. To find no text there does not show that they are empty.
  if (!watch && !text.trim() && surface.textContent.trim()) return { text, matches: false, partial: true };
  if (text === editContextOf(element)?.text) return compare(text, wanted, watch);
  const matches = watch?.caret === "end" ? text.endsWith(wanted) && watch.hasShown(wanted) : text === wanted;
  return { text, matches, partial: !matches };
}

async function askModel(wanted: string, { caret }: TypingWatch): Promise<Reading | undefined> {
  const isWhole = caret === "all" || caret === "end";
  if (!isWhole && !wanted) return undefined;
  const text = await (isWhole ? readModel() : readModelToCaret());
  if (text === undefined) return undefined;
  if (caret !== "all") return { text, matches: text.endsWith(wanted) };
  // With nothing selected an editor copies the line, which is then only its break.
  return { text, matches: text === wanted || (!wanted && text === "\n") };
}

/** Some rows hand the text on from box to box without moving the focus. */
function isSpread({ boxes: [first], hasMovedOn }: TypingWatch, wanted: string): boolean {
  return hasMovedOn || (!!first && fieldText(first).length < wanted.length);
}

/** Nobody types the separators between boxes, and what lies beyond the text's end is not its concern. */
function readBoxes(boxes: Element[], wanted: string): Reading {
  const bare = (text: string) => text.replace(/[\s/:.-]/g, "").toLowerCase();
  const texts = boxes.map(fieldText);
  const matches = texts.some((_, last) => bare(texts.slice(0, last + 1).join("")) === bare(wanted));
  return { text: texts.join(boxes[0] instanceof HTMLInputElement ? "" : " "), matches };
}

function compare(text: string, wanted: string, watch: TypingWatch | undefined): Reading {
  if (!watch || watch.caret === "all")
    return { text, matches: text === wanted, reformatted: isReformatting(wanted, text) };
  const whole = watch.before + wanted;
  const matches = watch.caret === "end" ? text === whole : isSpliced(text, wanted, watch);
  return { text, matches, reformatted: isReformatting(whole, text) };
}

/** Whether the text is what was there before, with the wanted part in place of the selection. */
function isSpliced(text: string, wanted: string, { before, replaced }: TypingWatch): boolean {
  const unspaced = (part: string) => part.replace(/\s/g, "");
  const kept = text.length - wanted.length;
  let common = 0;
  while (common < kept && text[common] === before[common]) common++;
  for (let start = common; start >= 0 && kept <= before.length; start--) {
    const after = text.slice(start + wanted.length);
    if (!before.endsWith(after)) return false;
    const removed = before.slice(start, before.length - after.length);
    if (text.startsWith(wanted, start) && unspaced(removed).length === unspaced(replaced).length) return true;
  }
  return false;
}
