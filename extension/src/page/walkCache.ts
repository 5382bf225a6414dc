// What the last whole snapshot found in each element, so that the next walks only the parts that have changed.
//
// Mutations tell of most changes. For an action's reply, a few cheap checks find the rest: whether each element is still
// shown or hidden, what each field holds, which boxes scroll, which slides are in reach, and what text the styles generate
// or strike out. They miss a rule that changes only a cursor, far from any mutation. A snapshot misses nothing, since it
// keeps only what is still ordinary.

import { own } from "../common/members";
import type { TreeNode } from "../wire.gen";
import { focused, knownRoots, lineage, matches, shadowOf, styleOf } from "./dom";
import { generatedText, leadingText } from "./generated";
import { isAnywhere, matchedWithoutKey, surveySheets } from "./generators";
import { labelsOf } from "./labels";
import { isStillOrdinary, type Styled } from "./ordinary";
import { isInPlainSight } from "./sight";
import { isOutOfReach } from "./slides";
import { struckElements } from "./strikes";
import { scrollingOf } from "./traits";

/** After so many mutations a walk from scratch costs no more, and a page that never rests pays for no further ones. */
const MAX_MUTATIONS = 2000;
const FIELDS = new Set(["input", "select", "textarea", "progress", "meter", "label"]);
const FRAMES = new Set(["iframe", "frame", "object", "embed"]);
const SHOWN = { visibilityProperty: true };
/** No more hidden elements than this are asked after each batch of mutations. */
const MAX_UNSEEN = 500;

/** What an element takes from its ancestors. */
interface Context {
  cursor: string;
  within: number;
}

/** How the walk found an element, and what it gave for it. One that lies within a line gives no nodes. */
export interface Visit extends Context, Styled {
  mayFade: boolean;
  mayMove: boolean;
  isInPlainSight: boolean;
  /** The walk went on to all of its children. */
  isEntered: boolean;
  isOrdinary: boolean;
  nodes: TreeNode[] | undefined;
}

export class WalkCache {
  private readonly visits = new Map<Element, Visit>();
  /** What can change in an element without any mutation in it. */
  private readonly liveStates = new Map<Element, string>();
  /** The values of the fields that only a script can change, which it does without a mutation or an event. */
  private readonly readouts = new Map<HTMLInputElement, string>();
  private readonly generated = new Map<Element, string>();
  private struck = new Set<Element>();
  /** Whether each slide or sidebar was out of reach. */
  private readonly reaches = new Map<Element, boolean>();
  /** The elements that a walk has found out of sight. */
  readonly unseen = new Set<Element>();
  private readonly frames = new Set<Element>();
  /** These are walked again with all that is in them. */
  private readonly changed = new Set<Element>();
  /** These are read again, but their children may be reused. */
  private readonly stale = new Set<Element>();
  private readonly observer = new MutationObserver((records) => this.noteMutations(records));
  private mutations = 0;
  private mutated?: { first: number; last: number };
  private focus?: Element;
  private generators = 0;
  /** The first walk has nothing to reuse or to forget. */
  private isNew = true;
  private keepsOnlyOrdinary = false;

  /** When the first and the last mutation since the walk came, in epoch milliseconds. Absent if there has been none. */
  mutatedAt(): { first: number; last: number } | undefined {
    this.noteMutations(this.observer.takeRecords());
    return this.mutated;
  }

  hasNewReadout(): boolean {
    return this.readouts.entries().some(([field, value]) => field.isConnected && field.value !== value);
  }

  get size(): number {
    return this.visits.size;
  }

  /** Where most elements are not, checking the others saves less than it costs. */
  isMostlyOrdinary(): boolean {
    let ordinary = 0;
    for (const { isOrdinary } of this.visits.values()) ordinary += Number(isOrdinary);
    return ordinary * 2 > this.size;
  }

  /** Returns the element's last visit, if the nodes that it gave still hold. */
  reuse(element: Element, { cursor, within }: Context): Visit | undefined {
    const visit = this.isNew || this.stale.has(element) ? undefined : this.visits.get(element);
    if (!visit?.nodes || (this.keepsOnlyOrdinary && !visit.isOrdinary)) return undefined;
    return visit.cursor === cursor && visit.within === within ? visit : undefined;
  }

  wasInPlainSight(element: Element): boolean {
    return !!this.visits.get(element)?.isInPlainSight;
  }

  hasChanged(element: Element): boolean {
    return !this.isNew && this.changed.has(element);
  }

  /** The walk fills in the visit's nodes once it has them. */
  note(visit: Visit, tag: string, attributes: string[]): void {
    const { element } = visit;
    // What changed in it while the walks stayed out has been forgotten.
    if (!this.isNew && this.visits.get(element)?.isEntered === false) this.changed.add(element);
    this.visits.set(element, visit);
    if (!visit.isInPlainSight) this.unseen.add(element);
    else if (!this.isNew) this.unseen.delete(element);
    if (tag === "input") this.noteReadout(element as HTMLInputElement);
    if (FRAMES.has(tag)) this.frames.add(element);
    if (FIELDS.has(tag) || attributes.includes("aria-labelledby")) this.noteLiveState(element);
  }

  /** Where any element may generate text, only those that do are asked again. */
  noteGenerated(element: Element, text: string): void {
    if (text || !isAnywhere()) this.generated.set(element, text);
  }

  noteReach(element: Element, isClipped: boolean): void {
    this.reaches.set(element, isClipped);
  }

  noteLiveState(element: Element): void {
    this.liveStates.set(element, liveStateOf(element));
  }

  /** Finds what has changed since the walk. gainedHandlers are elements that have become clickable. */
  findChanges(gainedHandlers: Element[], keepsOnlyOrdinary: boolean): void {
    this.keepsOnlyOrdinary = keepsOnlyOrdinary;
    this.noteMutations(this.observer.takeRecords());
    for (const element of gainedHandlers) this.changed.add(element);
    if (focused() !== this.focus) {
      for (const element of [this.focus, focused()]) if (element !== document.body) this.noteRestyled(element);
    }
    this.visits.forEach(this.checkSight, this);
    for (const [element, state] of this.liveStates) {
      if (!element.isConnected) this.liveStates.delete(element);
      else if (!keepsOnlyOrdinary && liveStateOf(element) !== state) this.noteLiveStateChanged(element);
    }
    for (const [element, wasClipped] of this.reaches) {
      if (element.isConnected && isOutOfReach(element) === wasClipped) continue;
      this.reaches.delete(element);
      this.stale.add(element);
    }
    this.findGeneratedChanges();
    for (const element of this.struck.symmetricDifference(struckElements())) this.changed.add(element);
    // The server puts each frame's content into its node.
    for (const element of [...this.changed, ...this.stale, ...this.frames]) this.noteStale(element);
    // A name leaves out the parts of a label that are out of sight.
    for (const element of this.liveStates.keys()) {
      if (labellersOf(element).some((label) => this.stale.has(label))) this.noteStale(element);
    }
    this.frames.clear();
  }

  /** Begins to listen for what changes after a walk. */
  listen(): void {
    this.changed.clear();
    this.stale.clear();
    this.mutations = 0;
    this.mutated = undefined;
    this.isNew = false;
    this.generators = surveySheets();
    this.struck = new Set(struckElements());
    this.focus = focused();
    for (const root of knownRoots()) {
      this.observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    }
  }

  stop(): void {
    this.observer.disconnect();
  }

  private noteStale(element: Element): void {
    if (element.isConnected) for (const ancestor of lineage(element)) this.stale.add(ancestor);
  }

  private checkSight(visit: Visit, element: Element): void {
    const isShown = isInPlainSight(element, visit.style, visit.mayFade, visit.mayMove);
    if (!isShown && !element.isConnected) {
      this.visits.delete(element);
      this.unseen.delete(element);
      this.readouts.delete(element as HTMLInputElement);
    } else if (isShown !== visit.isInPlainSight) {
      visit.isInPlainSight = isShown;
      this.changed.add(element);
    } else if (this.keepsOnlyOrdinary && visit.isOrdinary && !isStillOrdinary(visit)) {
      this.stale.add(element);
    }
  }

  private noteReadout(field: HTMLInputElement): void {
    if (field.readOnly || field.disabled) this.readouts.set(field, field.value);
    else this.readouts.delete(field);
  }

  private findGeneratedChanges(): void {
    if (surveySheets() !== this.generators) forgetWalk();
    for (const element of matchedWithoutKey()) if (!this.generated.has(element)) this.generated.set(element, "");
    for (const [element, text] of this.generated) {
      if (!element.isConnected) this.generated.delete(element);
      else if (leadingText(element) + generatedText(element, "::after") !== text) this.stale.add(element);
    }
  }

  private noteMutations(records: MutationRecord[]): void {
    if (!records.length) return;
    this.mutated = { first: this.mutated?.first ?? Date.now(), last: Date.now() };
    this.mutations += records.length;
    if (this.mutations > MAX_MUTATIONS || records.some(changesStyleSheets)) {
      forgetWalk();
      return;
    }
    for (const { type, target, addedNodes, attributeName } of records) {
      const element = elementAround(target);
      if (!element) continue;
      if (type === "attributes")
        this.noteRestyled(attributeName === "slot" ? elementAround(own(element).parentNode) : element);
      // A host's children are drawn wherever its slots are.
      else if (shadowOf(element) && !(target instanceof ShadowRoot)) this.changed.add(element);
      // Its first legend decides which of its controls are disabled.
      else if (matches(element, "fieldset:disabled")) this.changed.add(element);
      else this.stale.add(element);
      for (const node of addedNodes) if (node instanceof Element) this.changed.add(node);
    }
  }

  /** A rule often styles an element's neighbour by its state, as for a checkbox and its label. */
  private noteRestyled(element: Element | undefined): void {
    if (!element) return;
    this.changed.add(element);
    if (FIELDS.has(element.localName) && element.nextElementSibling) this.changed.add(element.nextElementSibling);
  }

  private noteLiveStateChanged(element: Element): void {
    if (FIELDS.has(element.localName)) this.noteRestyled(element);
    else this.stale.add(element);
  }
}

let walked: WalkCache | undefined;

/** Returns the last walk with its changes found, if there is one worth reusing. */
export function lastWalk(gainedHandlers: Element[], keepsOnlyOrdinary: boolean): WalkCache | undefined {
  if (keepsOnlyOrdinary && !walked?.isMostlyOrdinary()) return undefined;
  walked?.findChanges(gainedHandlers, keepsOnlyOrdinary); // It may forget the walk.
  return walked;
}

/** Whether the page may differ from the last walk, as far as mutations and read-only fields tell. */
export function hasMutated(): boolean {
  return !walked || !!walked.mutatedAt() || walked.hasNewReadout();
}

export function wasInPlainSight(element: Element): boolean {
  return !!walked?.wasInPlainSight(element);
}

/** The elements that were out of sight at the last walk, and are drawn now. */
export function revealedSinceWalk(): Element[] {
  const revealed = (element: Element) =>
    isInPlainSight(element, styleOf(element), true, true) && !wasInPlainSight(element);
  return walked ? walked.unseen.values().take(MAX_UNSEEN).filter(revealed).toArray() : [];
}

export function mutationTimes(): { first: number; last: number } | undefined {
  return walked?.mutatedAt();
}

export function newWalk(): WalkCache {
  forgetWalk();
  walked = new WalkCache();
  return walked;
}

export function forgetWalk(): void {
  walked?.stop();
  walked = undefined;
}

function elementAround(node: Node | null): Element | undefined {
  if (node instanceof Element) return node;
  if (node instanceof ShadowRoot) return node.host;
  return node?.parentNode ? elementAround(node.parentNode) : undefined;
}

function changesStyleSheets({ target, addedNodes, removedNodes }: MutationRecord): boolean {
  const isSheet = (node: Node | null) => node instanceof HTMLStyleElement || node instanceof HTMLLinkElement;
  return [target, own(target).parentNode, ...addedNodes, ...removedNodes].some(isSheet);
}

function referencesOf(element: Element): readonly Element[] {
  return (own(element).hasAttribute("aria-labelledby") && own(element).ariaLabelledByElements) || [];
}

function labellersOf(element: Element): Element[] {
  return [...referencesOf(element), ...labelsOf(element)];
}

function liveStateOf(element: Element): string {
  const tag = own(element).localName;
  const field = (tag === "label" ? (element as HTMLLabelElement).control : element) as HTMLInputElement | null;
  const labels = referencesOf(element);
  const parts: unknown[] = [scrollingOf(element, styleOf(element), tag), ...labels.map((label) => label.textContent)];
  if (field && FIELDS.has(tag)) {
    parts.push(field.value, field.checked, field.indeterminate, field.files?.length, field.checkVisibility(SHOWN));
    parts.push(matches(field, ":disabled"), matches(field, ":user-invalid"));
    parts.push(...labelsOf(field).map((label) => label.textContent));
    if (field !== element) parts.push(...[...field.attributes].map(({ name, value }) => `${name}=${value}`));
    if (field instanceof HTMLSelectElement) parts.push(...[...field.selectedOptions].map(({ index }) => index));
  }
  return parts.join("\n");
}
