// What the page's own timers, polls and loops change while an action is under way. The server finds these texts and refs
// among the lines that differ, and does not credit those to the action.

import { own } from "../common/members";
import type { Meanwhile } from "../wire.gen";
import { lineage, squash, styleOf } from "./dom";
import { shownNameOf } from "./names";
import { knownRefOf } from "./refs";
import { NAMED_BY_CONTENT, roleOf } from "./roles";
import { shownText } from "./text";

const GAUGES = 'progress, meter, [role="progressbar"], [role="meter"]';
const MAX_NODES = 200;
const MAX_TEXTS = 500;
/** A block with more text than this is not one line of a snapshot. */
const MAX_LINE = 500;
/** A badge lies no deeper than this in its link or button. */
const MAX_NAME_DEPTH = 6;

export class Causes {
  private readonly byAction = new Set<Node>();
  /** The nodes whose attributes or text the page has changed. */
  private readonly byPage = new Set<Node>();
  /** What the page has put in, and has not yet taken away again. */
  private readonly added = new Set<Node>();
  /** What the page took away, which is no longer there to be read. */
  private readonly removed = new Set<string>();
  /** The nodes whose text is newer than the action, so that no snapshot from before it has that text. */
  private readonly rewritten = new WeakSet<Node>();
  /** The first of the action's own edits of text and children. */
  readonly edits: MutationRecord[] = [];

  note(records: MutationRecord[], isCaused: boolean): void {
    if (isCaused) this.noteByAction(records);
    else this.noteByPage(records);
  }

  private noteByAction(records: MutationRecord[]): void {
    for (const record of records) {
      if (record.type !== "attributes" && this.edits.length < MAX_NODES) this.edits.push(record);
      this.byAction.add(record.target);
    }
  }

  /** Only a ticker's first and last states are kept, so the limits hold however often it draws. */
  private noteByPage(records: MutationRecord[]): void {
    for (const node of this.added) if (!node.isConnected) this.added.delete(node);
    const isWorthKeeping = (node: Node) => this.removed.size < MAX_TEXTS && !this.rewritten.has(node);
    for (const { type, target, addedNodes, removedNodes, oldValue } of records) {
      if (type !== "childList") this.byPage.add(target);
      if (type === "characterData") {
        if (oldValue && isWorthKeeping(target)) this.removed.add(squash(oldValue));
        this.rewritten.add(target);
      }
      for (const node of removedNodes)
        if (isWorthKeeping(node)) for (const text of textsIn(node)) this.removed.add(text);
      for (const node of addedNodes) {
        this.rewritten.add(node);
        if (this.added.size < MAX_NODES && node.isConnected) this.added.add(node);
      }
    }
  }

  /** actedOn is the element that had the input. */
  meanwhile(actedOn: Element | undefined): Meanwhile | undefined {
    const changed = this.added.union(this.byPage);
    if (!changed.size && !this.removed.size) return undefined;
    const [altered, underInput] = [withAncestors([...this.byAction]), withAncestors(actedOn ? [actedOn] : [])];
    const touched = altered.union(underInput);
    const shown = new Set<string>();
    const refs = new Set<number>();
    for (const node of changed) {
      const element = node instanceof Element ? node : node.parentElement;
      if (!element?.isConnected || touched.has(node) || this.byAction.has(element)) continue;
      const value = own(element).ariaValueText ?? own(element).ariaValueNow ?? own(element).getAttribute("value");
      if (value && own(element).matches(GAUGES)) shown.add(value);
      for (const text of [...textsIn(node), lineAround(element, touched), nameAround(element, altered)])
        if (text && shown.size < MAX_TEXTS) shown.add(text);
      const ref = touched.has(element) ? undefined : knownRefOf(element);
      if (ref) refs.add(ref);
    }
    const texts = this.removed.union(shown);
    // A ticker may happen to show the same text as the action has written elsewhere.
    for (const text of this.edits.flatMap(textsEditedBy)) texts.delete(text);
    return { texts: [...texts], refs: [...refs] };
  }
}

function withAncestors(nodes: Node[]): Set<Node> {
  const all = new Set<Node>();
  for (const node of nodes) {
    let at: Node | null = node;
    for (; at && !all.has(at); at = at instanceof ShadowRoot ? at.host : own(at).parentNode) all.add(at);
  }
  return all;
}

function textsEditedBy({ type, target, addedNodes, removedNodes, oldValue }: MutationRecord): string[] {
  const nodes = type === "childList" ? [...addedNodes, ...removedNodes].slice(0, MAX_NODES) : [target];
  return [squash(oldValue ?? ""), ...nodes.flatMap(textsIn)];
}

/** The name of the link, button or heading that the element is a part of, unless that is excepted. */
function nameAround(element: Element, except: Set<Node>): string {
  const named = lineage(element)
    .slice(0, MAX_NAME_DEPTH)
    .find((at) => NAMED_BY_CONTENT.has(roleOf(at)));
  return named && !except.has(named) ? shownNameOf(named, roleOf(named)) : "";
}

/** The text of the block that the element lies in, unless that is excepted. */
function lineAround(element: Element, except: Set<Node>): string {
  let block = element;
  while (block.parentElement && styleOf(block).display === "inline") block = block.parentElement;
  return !except.has(block) && own(block).textContent.length <= MAX_LINE ? shownText(block, true) : "";
}

/** The node's text as a whole and in its pieces, since either may be a line. */
function textsIn(node: Node): string[] {
  const whole = own(node).textContent ?? "";
  if (whole.length > 4 * MAX_LINE) return [];
  const texts = [whole];
  const pieces = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  while (pieces.nextNode()) texts.push(pieces.currentNode.nodeValue ?? "");
  return texts.map(squash).filter(Boolean);
}
