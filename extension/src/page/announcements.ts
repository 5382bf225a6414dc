// What a page tells its user during an action, and may take away again before anyone looks: toasts, with or without a
// role, and the browser's own complaints about a form.

import { own } from "../common/members";
import { describe } from "./describe";
import { contains } from "./dom";
import { wasShownAtInput } from "./looks";
import { isShown, LIVE, MAX_LENGTH, MAX_PLAIN_LENGTH, messageIn, NO_MESSAGE, REVEALING, TROUBLE } from "./messages";
import { hasText, search } from "./query";
import { forgetRepeats, noteRepeats, shownAgain } from "./repeats";
import { canBeSeen } from "./sight";
import { liesStowed } from "./stowed";
import { shownText } from "./text";
import { revealedSinceWalk, wasInPlainSight } from "./walkCache";

/** The button, link or row that had the input may answer it, as with "Copied!". */
const MAY_ANSWER = 'button, a[href], [role="button"], [role="row"], tr';
const PROGRESS = /^(loading|please wait)\b|(…|\.\.\.)$/i;
const WORD = /\p{L}/u;
const MAX_ANNOUNCEMENTS = 5;
const MAX_CANDIDATES = 30;
/** Without a role, what goes sooner than this was a step of rendering that nobody could read. */
const READABLE_MS = 80;
/** Of a longer batch of mutations, only so many at each end are searched for a toast. */
const MAX_RECORDS = 200;
/** Among many new elements, more than this of one kind are a part of the page that is being drawn. */
const MAX_ALIKE = 2;

interface Message {
  element: Element;
  isLive: boolean;
  /** Its textContent when it was noted, which is far cheaper to compare than what it shows. */
  source: string;
  shownAt: number;
  goneAt?: number;
}

let messages = new Map<string, Message>();
let complaints: string[] = [];

export function forgetAnnouncements(): void {
  messages = new Map();
  complaints = [];
  forgetRepeats();
}

export function noteMutations(records: MutationRecord[], isCaused: boolean, actedOn: Element | undefined): void {
  noteGone();
  if (!isCaused) return;
  if (records.length <= MAX_RECORDS) noteRepeats(records);
  const regions = new Set<Element>();
  const plain = new Set<Element>();
  for (const record of records.toSpliced(MAX_RECORDS, records.length - 2 * MAX_RECORDS)) {
    if (record.type === "attributes" && !REVEALING.has(record.attributeName ?? "")) continue;
    for (const element of shownBy(record)) {
      const region =
        own(element).closest(LIVE) ?? (record.type === "childList" ? own(element).querySelector(LIVE) : null);
      if (region) regions.add(region);
      else plain.add(element);
    }
  }
  for (const region of regions) noteMessage(region, true);
  for (const element of standingOut([...plain])) noteMessage(element, false, actedOn);
  // Any attribute may make a style rule show a message that lies elsewhere.
  if (records.some(({ type }) => type === "attributes")) noteRevealed(actedOn);
}

/** Notes what was in the page but out of sight, and is drawn now. */
export function noteRevealed(actedOn: Element | undefined): void {
  for (const element of standingOut(revealedSinceWalk())) {
    const region = own(element).closest(LIVE);
    noteMessage(region ?? element, !!region, actedOn);
  }
}

function standingOut(elements: Element[]): Element[] {
  if (elements.length <= MAX_CANDIDATES) return elements;
  const kinds = Map.groupBy(elements, (element) => `${own(element).localName}.${own(element).className}`);
  return [...kinds.values()]
    .filter(({ length }) => length <= MAX_ALIKE)
    .flat()
    .slice(0, MAX_CANDIDATES);
}

/** The elements that a mutation adds, gives text to, or may reveal. */
function shownBy({ type, target, addedNodes }: MutationRecord): Element[] {
  const nodes = type === "childList" ? [...addedNodes] : [target];
  return nodes.flatMap((node) => {
    if (!(node instanceof Element)) return node.parentElement ?? [];
    return wasInPlainSight(node) && !own(node).closest(LIVE) ? [] : node;
  });
}

function noteMessage(element: Element, isLive: boolean, actedOn?: Element): void {
  if (messages.size >= MAX_CANDIDATES) return;
  const self = own(element);
  if (isLive ? liesStowed(element) : !mayBeMessage(element, actedOn)) return;
  const text = messageIn(element);
  if (text && !messages.has(text))
    messages.set(text, { element, isLive, source: self.textContent, shownAt: performance.now() });
}

function mayBeMessage(element: Element, actedOn: Element | undefined): boolean {
  const self = own(element);
  if (self.textContent.length > MAX_PLAIN_LENGTH) return false;
  const holder = self.closest(NO_MESSAGE);
  const isAnswer = !!holder && own(holder).matches(MAY_ANSWER) && contains(holder, actedOn);
  return (!holder || isAnswer) && self.checkVisibility() && !liesStowed(element);
}

/** An element that is typed into has a message for each key, and is read once for them all. */
function noteGone(): void {
  const lasting = [...messages].filter(([, { goneAt }]) => !goneAt);
  for (const [element, its] of Map.groupBy(lasting, ([, { element }]) => element)) {
    const isThere = isShown(element);
    const now = own(element).textContent;
    let shown: string | undefined;
    for (const [text, message] of its) {
      if (isThere && message.source === now) continue;
      shown ??= isThere ? messageIn(element) : "";
      if (!shown.includes(text)) message.goneAt = performance.now();
    }
  }
}

export function noteInvalid({ target }: Event): void {
  const field = target as HTMLInputElement;
  const { name, tag, secret } = describe(field);
  // A complaint may quote the value.
  if (complaints.length < MAX_ANNOUNCEMENTS)
    complaints.push(`${name || tag}: ${secret ? "invalid" : field.validationMessage}`);
}

/** The elements that the action has shown with a short text. */
export function messageHolders(): Element[] {
  return [...new Set(messages.values().map(({ element }) => element))].filter(isShown);
}

export function announcements(): { passed: string[]; again: string[]; invalid: string[] } {
  const passed = [...messages].filter(([text, message]) => hasPassed(text, message)).map(([text]) => text);
  return {
    passed: passed.slice(0, MAX_ANNOUNCEMENTS),
    again: shownAgain().slice(0, MAX_ANNOUNCEMENTS),
    invalid: complaints,
  };
}

function hasPassed(text: string, message: Message): boolean {
  const { element, isLive, shownAt, goneAt = performance.now() } = message;
  const isThere =
    isShown(element) && (isLive ? messageIn(element) : shownText(element)).includes(withoutLastSign(text));
  if (isThere) return false;
  const isOld = wasShownAtInput(text);
  if (isOld && !isOnlyPartOfAnother(text)) return false;
  if (isLive) return true;
  // What has gone on to say something new, or has been drawn again elsewhere, was a step on the way to the result.
  const now = isShown(element) ? shownText(element) : "";
  if (now && !wasShownAtInput(now)) return false;
  const isProgress = PROGRESS.test(text) && !TROUBLE.test(text);
  return goneAt - shownAt >= READABLE_MS && WORD.test(text) && !isProgress && (isOld || !hasText(text));
}

/** A carousel adds a sign to its live region for a moment, only to have screen readers read the region. */
function withoutLastSign(text: string): string {
  return text.replace(/ [^\p{L}\p{N} ]$/u, "");
}

/** The heading "Saved searches" is not the message "Saved". */
function isOnlyPartOfAnother(text: string): boolean {
  return text.length < MAX_LENGTH && hasText(text) && !search({ text, exact: true }).found.some(canBeSeen);
}
