// Follows text on its way into one field. It sees trusted and synthetic keys alike.
//
// It also keeps the text in the field that it was meant for. If the page moves the focus, the remaining keys are
// dropped: they may be a password, and the next field may be a chat box.

import { own } from "../common/members";
import type { Caret } from "../wire.gen";
import { contains, focused, knownRoots } from "./dom";
import { selectAll } from "./editingKeys";
import { hostOf, rowOf } from "./editors";
import { fieldText } from "./fieldText";
import { refOf } from "./refs";
import { shownText } from "./text";

const MAX_CHANGED = 300;
const WORDS = /[\p{L}\p{N}]+/gu;

const watches = new Map<number, TypingWatch>();

export class TypingWatch {
  /** The boxes that the text may run on into, from the field to the end of its row. */
  readonly boxes: Element[];
  readonly before: string;
  /** What was selected when the typing began. */
  replaced = "";
  /** Whether the browser has put any of the text into the field, whatever the page did with it then. */
  hasArrived = false;
  /** Whether the focus has gone on to a later box. */
  hasMovedOn = false;
  /** Whether the editor writes its tabs out as spaces. It can be asked only while it has the focus. */
  losesTabs?: boolean;

  private readonly host: Element;
  private box: Element;
  private dropped = 0;
  /** For each key that types a character other than a space, its events. */
  private readonly keys: Event[][] = [];
  private readonly changed = new Set<Node>();
  private readonly guard = new AbortController();
  private readonly observer = new MutationObserver((records) => this.noteChanges(records));

  constructor(
    field: Element,
    readonly caret: Caret,
  ) {
    this.host = hostOf(field);
    this.box = field;
    const row = rowOf(field);
    this.boxes = row.slice(row.indexOf(field));
    this.before = fieldText(field);
    const options = { capture: true, signal: this.guard.signal };
    window.addEventListener("keydown", (event) => this.checkKey(event), options);
    window.addEventListener("keypress", (event) => this.keys.at(-1)?.push(event), options);
    window.addEventListener("input", () => this.noteArrival(), options);
    for (const root of knownRoots())
      this.observer.observe(root, { subtree: true, childList: true, characterData: true });
    for (const earlier of watches.values()) earlier.guard.abort();
    watches.get(refOf(field))?.end();
    watches.set(refOf(field), this);
  }

  /** Ends the guard, and answers how many keys it has dropped since it was last asked. */
  takeDropped(): number {
    const { dropped } = this;
    this.guard.abort();
    this.dropped = 0;
    return dropped;
  }

  /** The share of the keys that the page kept from the browser, to act on them itself or to refuse them. */
  get consumedShare(): number {
    const consumed = this.keys.filter((events) => events.some((event) => event.defaultPrevented));
    return consumed.length / (this.keys.length || 1);
  }

  /** Whether the words of the text's last line have appeared in the page since the typing began. */
  hasShown(text: string): boolean {
    this.noteChanges(this.observer.takeRecords());
    const lastLine = text.trim().split("\n").at(-1) ?? "";
    const words = lastLine.match(WORDS) ?? [lastLine];
    const isShown = (node: Node) => {
      const element = node instanceof Element ? node : node.parentElement;
      return !!element && own(element).checkVisibility();
    };
    const textOf = (node: Node) => (node instanceof Element ? shownText(node) : node.textContent);
    // A terminal wraps in the middle of a word, and may add each character by itself.
    const drawn = [...this.changed].filter(isShown).map(textOf).join("").replace(/\s/g, "");
    return !!lastLine && words.every((word) => drawn.includes(word));
  }

  end(): void {
    this.guard.abort();
    this.observer.disconnect();
  }

  private checkKey(event: KeyboardEvent): void {
    const now = focused();
    const isInBox = !!now && this.boxes.includes(now);
    if (this.dropped || !(isInBox || contains(this.host, now))) {
      this.dropped++;
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    if (isInBox && now !== this.box) {
      this.box = now;
      this.hasMovedOn = true;
      if (now instanceof HTMLInputElement) selectAll();
    }
    if (/^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey) this.keys.push([event]);
  }

  private noteArrival(): void {
    this.hasArrived = true;
  }

  private noteChanges(records: MutationRecord[]): void {
    for (const { type, target, addedNodes } of records) {
      for (const node of type === "characterData" ? [target] : addedNodes) this.changed.add(node);
    }
    if (this.changed.size <= MAX_CHANGED) return;
    for (const node of this.changed) if (!node.isConnected) this.changed.delete(node);
  }
}

export function typingWatchOf(ref: number): TypingWatch | undefined {
  return watches.get(ref);
}

export function endTypingWatches(): void {
  for (const watch of watches.values()) watch.end();
  watches.clear();
}
