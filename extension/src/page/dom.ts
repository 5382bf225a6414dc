// The tree as it is drawn: through shadow roots, open or closed, and through slots.

import { own } from "../common/members";
import type { Point, Rect } from "../wire.gen";
import { boxOfArea, imageOf } from "./imageMaps";

/** Besides custom elements. https://dom.spec.whatwg.org/#valid-shadow-host-name */
const SHADOW_HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);

const MAX_SEARCHED = 50;
const UNTIDY = /^ | $| {2}|[^\S ]|\u200b/;

export type Pseudo = "" | "::marker" | "::before" | "::after";

const shadows = new WeakMap<Element, ShadowRoot>();
/** Asking Chrome is slow, so an element is not asked again until the hook tells of a new root. */
let unshadowed: WeakSet<Element> | undefined;
const styles: Record<Pseudo, WeakMap<Element, CSSStyleDeclaration>> = {
  "": new WeakMap(),
  "::marker": new WeakMap(),
  "::before": new WeakMap(),
  "::after": new WeakMap(),
};
const metRoots = new Set<WeakRef<ShadowRoot>>();

/** It rises with each styleOf and boxOf, so that a walk can tell which of its lines depend on neither. */
export const lookups = { count: 0 };

export function matches(element: Element, selector: string): boolean {
  return own(element).matches(selector);
}

export function shadowOf(element: Element, tag = own(element).localName): ShadowRoot | undefined {
  if (!SHADOW_HOSTS.has(tag) && !tag.includes("-")) return undefined;
  if (unshadowed?.has(element)) return undefined;
  const known = shadows.get(element);
  if (known || !(element instanceof HTMLElement)) return known;
  const root = chrome.dom.openOrClosedShadowRoot(element);
  // The parser attaches roots too, and so may a custom element that another world upgrades.
  if (!root && !tag.includes("-") && document.readyState !== "loading") unshadowed?.add(element);
  if (!root) return undefined;
  shadows.set(element, root);
  metRoots.add(new WeakRef(root));
  return root;
}

/** Forgets which elements have no shadow root. Unless a hook will tell of the next root, none is remembered again. */
export function forgetUnshadowed(isHooked: boolean): void {
  unshadowed = isHooked ? new WeakSet() : undefined;
}

/** Whether the hook will tell of every shadow root that is attached from now on. */
export function hearsOfShadows(): boolean {
  return !!unshadowed && document.readyState !== "loading";
}

export function styleOf(element: Element, pseudo: Pseudo = ""): CSSStyleDeclaration {
  lookups.count++;
  return uncountedStyleOf(element, pseudo);
}

/** A computed style is live, and making one costs more than reading it. */
export function uncountedStyleOf(element: Element, pseudo: Pseudo = ""): CSSStyleDeclaration {
  let style = styles[pseudo].get(element);
  if (!style) {
    style = getComputedStyle(element, pseudo);
    styles[pseudo].set(element, style);
  }
  return style;
}

/** The document and the shadow roots met so far. Unlike allElements it costs no walk. */
export function knownRoots(): (Document | ShadowRoot)[] {
  const roots: (Document | ShadowRoot)[] = [document];
  for (const ref of metRoots) {
    const root = ref.deref();
    if (!root) metRoots.delete(ref);
    else if (root.isConnected) roots.push(root);
  }
  return roots;
}

export function selectKnown(selector: string): Element[] {
  return knownRoots().flatMap((root) => [...root.querySelectorAll(selector)]);
}

/**
 * selectKnown for what most pages lack. Every match must also match one of the marks, which are simple selectors. Chrome
 * searches for those several times as fast as for a list.
 */
export function selectRare(selector: string, marks: string[]): Element[] {
  return knownRoots().flatMap((root) =>
    marks.some((mark) => root.querySelector(mark)) ? [...root.querySelectorAll(selector)] : [],
  );
}

export function* allElements(root: ParentNode = document): Generator<Element> {
  for (const element of own(root).querySelectorAll("*")) {
    yield element;
    const shadow = shadowOf(element);
    if (shadow) yield* allElements(shadow);
  }
}

export function childrenOf(element: Element, tag = own(element).localName): Node[] {
  if (tag === "slot" && element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length) return assigned;
  }
  const children: Node[] = [];
  for (let child = own(shadowOf(element, tag) ?? element).firstChild; child; child = own(child).nextSibling)
    children.push(child);
  return children;
}

/** A closed details element shows only its summary, although no style of its other children says so. */
export function shownChildrenOf(element: Element, tag = own(element).localName): Node[] {
  const isClosed = tag === "details" && !element.hasAttribute("open");
  return isClosed ? [...element.querySelectorAll(":scope > summary")] : childrenOf(element, tag);
}

export function parentOf(element: Element): Element | undefined {
  const parent = own(element).parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return undefined;
  const shadow = shadowOf(parent);
  return (shadow && slotOf(element, shadow)) ?? parent;
}

/** assignedSlot is null where the root is closed. */
function slotOf(element: Element, shadow: ShadowRoot): Element | undefined {
  return [...shadow.querySelectorAll("slot")].find((slot) => slot.assignedElements().includes(element));
}

/** The element, then its ancestors. */
export function lineage(element: Element | undefined): Element[] {
  const line: Element[] = [];
  for (let next = element; next; next = parentOf(next)) line.push(next);
  return line;
}

export function contains(outer: Element, inner: Element | undefined): boolean {
  return lineage(inner).includes(outer);
}

export function focused(): Element | undefined {
  let element = document.activeElement ?? undefined;
  for (let inner = element; inner; inner = shadowOf(inner)?.activeElement ?? undefined) element = inner;
  return element;
}

export function elementAt({ x, y }: Point): Element | undefined {
  let element = document.elementFromPoint(x, y) ?? undefined;
  while (element) {
    const shadow = shadowOf(element);
    const inner = shadow?.elementFromPoint(x, y);
    if (!inner || own(inner).getRootNode() !== shadow) break;
    element = inner;
  }
  return element;
}

/** An element with display: contents has no box, but what is in it does. */
export function boxOf(element: Element): DOMRect {
  lookups.count++;
  if (element instanceof HTMLAreaElement) return boxOfArea(element);
  const box = own(element).getBoundingClientRect();
  if (box.width || box.height || getComputedStyle(element).display !== "contents") return box;
  const range = new Range();
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}

export function isVisible(element: Element): boolean {
  const { width, height } = boxOf(element);
  if (!width || !height) return false;
  const drawn = (element instanceof HTMLAreaElement && imageOf(element)) || element;
  return own(drawn).checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === "contents";
}

/** Like isVisible, but also true of a wrapper without a size whose content is positioned outside it, as a panel's is. */
export function showsAnything(element: Element): boolean {
  if (isVisible(element)) return true;
  if (!own(element).checkVisibility()) return false;
  const clips = styleOf(element).overflow !== "visible";
  return allElements(shadowOf(element) ?? element)
    .take(MAX_SEARCHED)
    .some((inner) => (!clips || styleOf(inner).position === "fixed") && isVisible(inner));
}

export function toRect({ x, y, width, height }: DOMRect): Rect {
  return { x, y, width, height };
}

export function overlap(a: DOMRect, b: DOMRect): DOMRect | undefined {
  const [x, y] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [width, height] = [Math.min(a.right, b.right) - x, Math.min(a.bottom, b.bottom) - y];
  return width > 0 && height > 0 ? new DOMRect(x, y, width, height) : undefined;
}

export function viewportBox(): DOMRect {
  return new DOMRect(0, 0, innerWidth, innerHeight);
}

export function squash(text: string): string {
  return UNTIDY.test(text) ? text.replaceAll("\u200b", "").replace(/\s+/g, " ").trim() : text;
}
