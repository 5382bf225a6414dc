// The snapshot: one walk of the flat tree that keeps what means something and joins the text in between.

import type { Scope, Tree, TreeNode } from "../wire.gen";
import { addValue, describe, statesOf } from "./describe";
import {
  boxOf,
  focused,
  isVisible,
  matches,
  overlap,
  shownChildrenOf,
  squash,
  styleOf,
  toRect,
  viewportBox,
} from "./dom";
import { announceFocus } from "./focusEvents";
import { contentBox, frameOf } from "./frames";
import { guessName, isUsable } from "./guess";
import { nameOf } from "./names";
import { alerts, openDialogs } from "./overlays";
import { areSame, patchOf } from "./patch";
import { elementOf, refOf } from "./refs";
import { CONTAINERS, CONTROLS, isEditor, roleOf } from "./roles";
import {
  barrierOf,
  controlsIn,
  hasClickHints,
  hiddenControlOf,
  holdsWidget,
  LEAVES,
  learnHandlers,
  namesItsControl,
  onlyListens,
  scrollingOf,
} from "./traits";
import { view } from "./view";
import { forgetWalk, lastWalk, newWalk, type Walked } from "./walked";

const { ELEMENT_NODE, TEXT_NODE } = Node;
const MAX_OPTIONS = 25;
/** Up to so many elements, a finding that nothing has changed is checked by a walk from scratch. */
const SMALL_PAGE = 1500;
const SKIPPED = new Set(["head", "script", "style", "noscript", "template", "datalist", "title", "desc", "defs"]);
const GRABBING = new Set(["pointer", "grab", "move"]);

/** What an element takes from its ancestors. */
interface Inherited {
  cursor: string;
  /** Inside something that is already a target, where more targets would only repeat it. */
  inControl: boolean;
  /** Inside a label, whose text is its control's name. */
  inLabel: boolean;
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

/** The last snapshot of the whole frame. Versions begin at random, so that none is taken for another document's. */
let last = { version: Math.floor(Math.random() * 2 ** 48) + 1, nodes: [] as TreeNode[] };

export function snapshot(scope: Scope): Tree {
  announceFocus();
  const gainedHandlers = learnHandlers();
  if (scope.ref || scope.viewport || scope.boxes || scope.allRefs) {
    if (gainedHandlers.length) forgetWalk();
    const walker = new Walker(scope);
    return { ...surroundings(), nodes: walker.walk(), offScreen: walker.offScreen };
  }

  const before = last;
  const earlier = scope.reuse ? lastWalk(gainedHandlers) : undefined;
  let nodes = earlier && new Walker(scope, earlier).walk();
  const isInDoubt = !!earlier && earlier.size <= SMALL_PAGE && areSame(nodes, before.nodes, true);
  if (!nodes || isInDoubt) nodes = new Walker(scope, newWalk()).walk();
  last = { version: before.version + 1, nodes };
  return {
    ...surroundings(),
    version: last.version,
    nodes: scope.since === before.version ? patchOf(nodes, before.nodes) : nodes,
  };
}

function surroundings(): Omit<Tree, "nodes"> {
  const focus = focused();
  return {
    document: performance.timeOrigin,
    url: location.href,
    title: document.title,
    dialogs: openDialogs().map(describe),
    alerts: alerts(),
    focus: focus && (focus !== document.body || isEditor(focus)) ? describe(focus) : undefined,
    view: view(),
  };
}

class Walker {
  offScreen = 0;

  constructor(
    private readonly scope: Scope,
    private readonly walked?: Walked,
  ) {}

  walk(): TreeNode[] {
    const { ref, viewport, allRefs } = this.scope;
    const top = new Siblings(allRefs);
    const root = ref ? elementOf(ref) : document.documentElement;
    const clip = viewport ? viewportBox() : undefined;
    if (root) this.visit(root, top, { cursor: "", inControl: false, inLabel: false, clip });
    this.walked?.listen();
    return top.breakLine().nodes;
  }

  private visit(element: Element, into: Siblings, inherited: Inherited): void {
    const { cursor, inControl, inLabel, inChanged } = inherited;
    const context = inControl || inLabel ? `${cursor} ${inControl} ${inLabel}` : cursor;
    let nodes = inChanged ? undefined : this.walked?.reuse(element, context);
    if (!nodes) {
      nodes = this.read(element, into, inherited);
      this.walked?.keep(element, context, nodes);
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
    this.walked?.note(element, tag, isShown && display !== "contents");
    if (display === "none") return undefined;
    const isClipping = display !== "inline" && (style.overflowY !== "visible" || element.hasAttribute("hidden"));
    if (isClipping) this.walked?.noteLook(element);
    const scrolling = isClipping ? scrollingOf(element, style, tag) : "";
    if (scrolling === "collapsed") return undefined;

    const proxied = tag === "label" ? hiddenControlOf(element) : undefined;
    const role = isShown ? roleOf(proxied ?? element, proxied ? "input" : tag) : "";
    const isControl = CONTROLS.has(role);
    const { cursor } = style;
    const looksClickable = cursor !== inherited.cursor && GRABBING.has(cursor);
    const mayBeClickable = isShown && !isControl && !inherited.inControl && (looksClickable || hasClickHints(element));
    const barrier = element.hasAttributes() ? barrierOf(element) : "";
    const isLabel = tag === "label" && namesItsControl(element);
    const passed: Inherited = {
      cursor,
      inControl: inherited.inControl || isLabel || (isControl && role !== "listbox"),
      inLabel: inherited.inLabel || isLabel,
      clip: inherited.clip && clipInside(element, style, inherited.clip),
      inChanged: inherited.inChanged || this.walked?.hasChanged(element),
    };
    const isInView = !inherited.clip || isOnScreen(element, style, inherited.clip);

    if (!role && (!mayBeClickable || isLabel) && !scrolling && !barrier) {
      const isInLine = (display.startsWith("inline") && tag !== "br") || display === "contents";
      const isWord = isInLine && display !== "inline" && display !== "contents";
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
    const isClickable = mayBeClickable && (looksClickable || !onlyListens(element, children)) && isVisible(element);
    if (barrier && !isControl && role !== "iframe" && !children.some(holdsWidget)) {
      // Decoration, of which only an icon that can be clicked and named is of any use.
      const icons = isClickable
        ? [this.targetOf(element, describeNode(element, role, children, true))]
        : controlsIn(children);
      const usable = icons.filter((icon) => icon.name || icon.children);
      return usable.length ? usable : undefined;
    }
    // The hidden twin that a custom select keeps for its form.
    if (barrier && matches(element, 'input[tabindex="-1"], select[tabindex="-1"]')) return undefined;
    if (!role && !isClickable && !scrolling && !barrier) return children;

    const node = describeNode(proxied ?? element, role, children, isClickable);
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
    for (const child of shownChildrenOf(element, tag)) {
      const type = child.nodeType;
      if (type === ELEMENT_NODE) this.visit(child as Element, into, inherited);
      else if (type === TEXT_NODE && withText && !inherited.inLabel) into.addText((child as Text).data, element);
    }
  }
}

function describeNode(element: Element, role: string, children: TreeNode[], isClickable: boolean): TreeNode {
  const tag = element.localName;
  const node: TreeNode = { role: role || "generic" };
  const isControl = CONTROLS.has(role);
  const states = role ? statesOf(element, role, tag) : [];
  if (states.length) node.states = states;
  if (isControl || isClickable) node.control = true;
  if (isClickable) addState(node, matches(element, '[draggable="true"]') ? "draggable" : "clickable");
  if (tag === "select" && (element as HTMLSelectElement).length > MAX_OPTIONS) {
    addState(node, `options=${(element as HTMLSelectElement).length}`);
  }
  const isPlainButton = role === "button" && tag === "button";
  if ((isControl && role !== "link" && !isPlainButton) || role === "progressbar" || role === "meter")
    addValue(node, element);

  const name = element.hasAttributes() || role !== "cell" ? nameOf(element, role) : "";
  if (isUsable(name)) node.name = name;
  else if (node.control && role !== "listbox" && (isControl || !children.length)) {
    node.name = guessName(element);
    addState(node, "unlabelled");
  }
  if (role === "link" || role === "iframe")
    node.url = element.getAttribute(role === "link" ? "href" : "src")?.slice(0, 300);
  if (role === "iframe") node.frame = frameOf(element);

  const said = `${node.name ?? ""} ${node.value ?? ""}`;
  const kept = tag === "select" || said === " " ? children : children.filter((child) => !isRepeatedIn(said, child));
  if (kept.length) node.children = kept;
  return node;
}

function isRepeatedIn(said: string, node: TreeNode): boolean {
  if (node.control || (node.role === "heading" && !said.includes(node.name ?? ""))) return false;
  return (
    node.role !== "iframe" &&
    said.includes(node.name ?? "") &&
    (node.children ?? []).every((child) => isRepeatedIn(said, child))
  );
}

function addState(node: TreeNode, state: string): void {
  node.states = [...(node.states ?? []), state];
}

function isPicture(role: string): boolean {
  return role === "img" || role === "canvas" || role === "video" || role === "audio";
}

/** An empty cell keeps its column, and a frame or canvas shows what the DOM does not. */
function isPointlessWhenEmpty(role: string): boolean {
  return !/^(cell|gridcell|columnheader|iframe|canvas|video|audio|progressbar|meter|dialog)$/.test(role);
}

function optionsOf(select: HTMLSelectElement): TreeNode[] {
  return [...select.options].slice(0, MAX_OPTIONS).map((option) => ({
    role: "option",
    name: squash(option.label),
    states: option.disabled ? ["disabled"] : undefined,
  }));
}

function isOnScreen(element: Element, style: CSSStyleDeclaration, clip: DOMRect): boolean {
  return !!overlap(boxOf(element), style.position === "fixed" ? viewportBox() : clip);
}

function clipInside(element: Element, style: CSSStyleDeclaration, outer: DOMRect): DOMRect {
  const clip = style.position === "fixed" ? viewportBox() : outer;
  if (style.overflow === "visible" || element === document.body || element === document.documentElement) return clip;
  return overlap(boxOf(element), clip) ?? new DOMRect();
}
