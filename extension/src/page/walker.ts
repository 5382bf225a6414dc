// One walk of the flat tree, which keeps what means something and joins the text in between.

import type { Scope, TreeNode } from "../wire.gen";
import { isCutOff, isDecoration, isLegible } from "./decoration";
import { boxOf, isVisible, matches, overlap, shownChildrenOf, squash, styleOf, toRect, viewportBox } from "./dom";
import { contentBox } from "./frames";
import { inDrawnOrder } from "./order";
import { elementOf, refOf } from "./refs";
import { CONTAINERS, CONTROLS, isEditor, roleOf } from "./roles";
import {
  barrierOf,
  hasClickHints,
  hiddenControlOf,
  isEventDelegate,
  LEAVES,
  namesItsControl,
  scrollingOf,
} from "./traits";
import { addState, describeNode, isPicture, isPointlessWhenEmpty, optionsOf } from "./treeNodes";
import type { WalkCache } from "./walkCache";

const { ELEMENT_NODE, TEXT_NODE } = Node;
const SKIPPED = new Set(["head", "script", "style", "noscript", "template", "datalist", "title", "desc", "defs"]);
const GRABBING = new Set(["pointer", "grab", "move"]);

/** What an element takes from its ancestors. */
interface Inherited {
  cursor: string;
  /** Inside something that is already a target, where more targets would only repeat it. */
  inControl: boolean;
  /** Inside a label, whose text is its control's name. */
  inLabel: boolean;
  /** Inside what the page hides from assistive technology, where only text and what can be clicked are of use. */
  inDecoration?: boolean;
  /** For a viewport scope, the part of the viewport that is not clipped away. */
  clip?: DOMRect;
  /** Inside something that has changed since the last walk, so that nothing of that walk can be reused. */
  inChanged?: boolean;
}

/** The children of one node. */
class Siblings {
  readonly nodes: TreeNode[] = [];
  private text = "";
  private owner?: Element;

  constructor(private readonly withRefs = false) {}

  addText(text: string, parent: Element): void {
    if (this.withRefs && text.trim()) this.owner ??= parent;
    this.text += text;
  }

  breakWord(): void {
    this.text += " ";
  }

  breakLine(): this {
    const name = squash(this.text.trim());
    if (name) this.nodes.push({ role: "text", name, ref: this.owner && refOf(this.owner) });
    this.text = "";
    this.owner = undefined;
    return this;
  }

  add(nodes: TreeNode[]): void {
    this.breakLine();
    for (const node of nodes) this.nodes.push(node);
  }
}

export class Walker {
  offScreen = 0;

  constructor(
    private readonly scope: Scope,
    private readonly cache?: WalkCache,
  ) {}

  walk(): TreeNode[] {
    const { ref, viewport, allRefs } = this.scope;
    const top = new Siblings(allRefs);
    const root = ref ? elementOf(ref) : document.documentElement;
    const clip = viewport ? viewportBox() : undefined;
    if (root) this.visit(root, top, { cursor: "", inControl: false, inLabel: false, clip });
    this.cache?.listen();
    return top.breakLine().nodes;
  }

  private visit(element: Element, into: Siblings, inherited: Inherited): void {
    const { cursor, inControl, inLabel, inDecoration, inChanged } = inherited;
    const context = inControl || inDecoration ? `${cursor} ${inControl} ${inLabel} ${inDecoration}` : cursor;
    let nodes = inChanged ? undefined : this.cache?.reuse(element, context);
    if (!nodes) {
      nodes = this.read(element, into, inherited);
      this.cache?.keep(element, context, nodes);
    }
    if (nodes) into.add(nodes);
  }

  /** Returns the lines that the element stands for. One that lies within a line adds to into, and returns nothing. */
  private read(element: Element, into: Siblings, inherited: Inherited): TreeNode[] | undefined {
    const tag = element.localName;
    if (SKIPPED.has(tag)) return undefined;
    const style = styleOf(element);
    const { display } = style;
    const isShown = display !== "none" && style.visibility === "visible";
    this.cache?.note(element, tag, isShown && display !== "contents");
    if (display === "none") return undefined;
    const isClipping = display !== "inline" && (style.overflowY !== "visible" || element.hasAttribute("hidden"));
    if (isClipping) this.cache?.noteLiveState(element);
    const scrolling = isClipping ? scrollingOf(element, style, tag) : "";
    if (scrolling === "collapsed") return undefined;

    const proxied = tag === "label" ? hiddenControlOf(element) : undefined;
    const ownRole = isShown ? roleOf(proxied ?? element, proxied ? "input" : tag) : "";
    const isControl = CONTROLS.has(ownRole);
    const setAside = element.hasAttributes() ? barrierOf(element) : "";
    const decorates = !!setAside && !isControl && ownRole !== "iframe" && isDecoration(element);
    if (decorates && element.textContent && isCutOff(element)) return undefined;
    const barrier = decorates ? "" : setAside;
    const inDecoration = decorates || inherited.inDecoration;
    const role = inDecoration && isPicture(ownRole) ? "" : ownRole;
    const { cursor } = style;
    const looksClickable = cursor !== inherited.cursor && GRABBING.has(cursor);
    const mayBeClickable = isShown && !isControl && !inherited.inControl && (looksClickable || hasClickHints(element));
    const isLabel = tag === "label" && namesItsControl(element);
    const passed: Inherited = {
      cursor,
      inControl: inherited.inControl || isLabel || (isControl && role !== "listbox"),
      inLabel: inherited.inLabel || isLabel,
      inDecoration,
      clip: inherited.clip && clipInside(element, style, inherited.clip),
      inChanged: inherited.inChanged || this.cache?.hasChanged(element),
    };
    const isInView = !inherited.clip || isOnScreen(element, style, inherited.clip);

    if (!role && (!mayBeClickable || isLabel) && !scrolling && !barrier) {
      const isInLine = (display.startsWith("inline") && tag !== "br") || display === "contents";
      // Where spaces are kept, as in a terminal, the page has written every one that it means.
      const isWord =
        isInLine && display !== "inline" && display !== "contents" && style.whiteSpaceCollapse !== "preserve";
      const holder = isInLine ? into : new Siblings(this.scope.allRefs);
      if (isWord) holder.breakWord();
      this.visitChildren(element, tag, holder, passed, isShown && isInView);
      if (isWord) holder.breakWord();
      return isInLine ? undefined : holder.breakLine().nodes;
    }

    const inside = new Siblings(this.scope.allRefs);
    const isLeaf = LEAVES.has(tag) || (role === "textbox" && isEditor(element));
    if (!isLeaf) this.visitChildren(element, tag, inside, passed, isShown && isInView);
    const children = tag === "select" ? optionsOf(element as HTMLSelectElement) : inside.breakLine().nodes;
    if (!isInView && (isLeaf || !children.length)) {
      this.offScreen++;
      return undefined;
    }
    const isClickable = mayBeClickable && (looksClickable || !isEventDelegate(element, children)) && isVisible(element);
    // The hidden twin that a custom select keeps for its form.
    if (barrier && matches(element, 'input[tabindex="-1"], select[tabindex="-1"]')) return undefined;
    if (!role && !isClickable && !scrolling && !barrier) return children;

    const node = describeNode(proxied ?? element, role, children, isClickable);
    if (inDecoration && !isControl && !node.name && !node.children && !role.endsWith("cell")) return undefined;
    if (scrolling) addState(node, scrolling);
    if (barrier) addState(node, barrier);
    if (!node.name && !node.children && !node.control && !scrolling && isPointlessWhenEmpty(role)) return undefined;
    return [this.targetOf(element, node, proxied)];
  }

  /** Adds what lets an agent point at the node. */
  private targetOf(element: Element, node: TreeNode, proxied?: Element): TreeNode {
    const { role, control, states } = node;
    const needsRef = control || CONTAINERS.has(role) || isPicture(role) || states?.includes("scrollable");
    if (needsRef || this.scope.allRefs) node.ref = refOf(proxied ?? element);
    if (this.scope.boxes) node.box = toRect(role === "iframe" ? contentBox(element) : boxOf(element));
    return node;
  }

  private visitChildren(element: Element, tag: string, into: Siblings, inherited: Inherited, withText: boolean): void {
    for (const child of inDrawnOrder(shownChildrenOf(element, tag))) {
      const type = child.nodeType;
      if (type === ELEMENT_NODE) this.visit(child as Element, into, inherited);
      if (type !== TEXT_NODE || !withText || inherited.inLabel) continue;
      const text = (child as Text).data;
      if (!inherited.inDecoration || isLegible(text, element, inherited.inControl)) into.addText(text, element);
    }
  }
}

function isOnScreen(element: Element, style: CSSStyleDeclaration, clip: DOMRect): boolean {
  return !!overlap(boxOf(element), style.position === "fixed" ? viewportBox() : clip);
}

function clipInside(element: Element, style: CSSStyleDeclaration, outer: DOMRect): DOMRect {
  const clip = style.position === "fixed" ? viewportBox() : outer;
  if (style.overflow === "visible" || element === document.body || element === document.documentElement) return clip;
  return overlap(boxOf(element), clip) ?? new DOMRect();
}
