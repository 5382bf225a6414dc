// Messages that an action takes away and shows again, such as the error of a second failed sign-in. No snapshot differs.

import { own } from "../common/members";
import { matches, squash } from "./dom";
import { wasShownAtInput } from "./looks";
import { isShown, LIVE, MAX_PLAIN_LENGTH, messageIn, NO_MESSAGE, REVEALING, TROUBLE } from "./messages";
import { errorLines } from "./overlays";
import { wasInPlainSight } from "./walkCache";

/** What holds one of these is a part of the page, unless it is an alert. */
const STRUCTURE = "tr, li, input, select, textarea";
/** An error that only its words tell has at most an icon and its text. */
const MAX_INNER_ELEMENTS = 2;
const MAX_NODES = 10;
const MAX_TEXTS = 200;

const takenAway = new Set<string>();
/** Each text is all that one element was given at once, so a message in a part that was rebuilt is not among them. */
const written = new Map<string, Element>();

export function forgetRepeats(): void {
  takenAway.clear();
  written.clear();
}

export function noteRepeats(records: MutationRecord[]): void {
  for (const [target, its] of Map.groupBy(records, (record) => record.target)) {
    if (!(target instanceof Element)) {
      note(its[0]?.oldValue ?? "", target.nodeValue ?? "", target.parentElement);
      continue;
    }
    const removed = its.flatMap(({ removedNodes }) => [...removedNodes]);
    const added = its.flatMap(({ addedNodes }) => [...addedNodes]);
    const [first, second] = added.length > MAX_NODES ? [] : added.filter((node) => sourceOf([node]).trim());
    note(sourceOf(removed), sourceOf(added), first instanceof Element && !second ? first : target);
    if (its.some(({ attributeName }) => REVEALING.has(attributeName ?? "")) && wasInPlainSight(target)) {
      const source = sourceOf([target]);
      if (!isShown(target)) note(source, "", target);
      else if (takenAway.has(squash(source))) note("", source, target);
    }
  }
}

function note(before: string, now: string, holder: Element | null): void {
  const fits = (text: string) => text.length <= MAX_PLAIN_LENGTH && text.trim();
  if (fits(before) && takenAway.size < MAX_TEXTS) takenAway.add(squash(before));
  if (fits(now) && holder && written.size < MAX_TEXTS) written.set(squash(now), holder);
}

function sourceOf(nodes: Node[]): string {
  if (nodes.length > MAX_NODES) return "";
  return nodes.map((node) => (node instanceof Comment ? "" : own(node).textContent)).join("");
}

export function shownAgain(): string[] {
  const holders = [...written].filter(([source]) => takenAway.has(source)).map(([, holder]) => holder);
  const candidates = holders.filter((holder) => isShown(holder) && !isPartOfPage(holder));
  const errors = candidates.length ? errorLines([]) : [];
  const texts = candidates.flatMap((holder) => {
    const text = messageIn(holder);
    const isError = errors.includes(text) || (TROUBLE.test(text) && isOneLine(holder));
    return isLive(holder, text) || (isError && !own(holder).closest(NO_MESSAGE)) ? text : [];
  });
  return [...new Set(texts)].filter((text) => text && wasShownAtInput(text));
}

function isPartOfPage(holder: Element): boolean {
  const self = own(holder);
  if (self.textContent.length > MAX_PLAIN_LENGTH) return true;
  return !self.closest('[role="alert"]') && (matches(holder, STRUCTURE) || !!self.querySelector(STRUCTURE));
}

function isOneLine(holder: Element): boolean {
  const inner = [...own(holder).querySelectorAll(":not(svg *)")];
  return inner.length <= MAX_INNER_ELEMENTS && inner.filter((element) => sourceOf([element]).trim()).length <= 1;
}

/** A toast's region may lie in a wrapper that comes and goes with it. */
function isLive(holder: Element, text: string): boolean {
  const inner = own(holder).querySelector(LIVE);
  return !!own(holder).closest(LIVE) || (!!inner && messageIn(inner) === text);
}
