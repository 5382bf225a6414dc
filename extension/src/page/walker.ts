// One walk of the flat tree, which keeps what means something and joins the text in between.
//
// Every read of an element or its style crosses into Chrome, and those reads are half of what a walk costs. So each
// is made only once it can decide something, and none is made for an attribute of an element that has none. The rest is
// mostly allocation: a function with a closure in it allocates on every call, so those that run for each element have none.

import { own } from "../common/members";
import type { Scope, TreeNode } from "../wire.gen";
import { isCutOff, isDecoration, isHiddenTwin, isLegible, withLineNumbersJoined } from "./decoration";
import { boxOf, hearsOfShadows, isVisible, lookups, overlap, toRect, uncountedStyleOf, viewportBox } from "./dom";
import { holdsSink, isSink, surfaceOf } from "./editors";
import { contentBox } from "./frames";
import { mayGenerate } from "./generators";
import { alignColumns, joinSplitRows, noteRow, noteSpanningCell } from "./grids";
import { areasOf } from "./imageMaps";
import { inLayoutOrder, isElement } from "./order";
import { mayBeOrdinary } from "./ordinary";
import { addGenerated, isNeverDrawn, type Part, type Traversal, traverse, writtenPartsOf } from "./parts";
import { elementOf, refOf } from "./refs";
import { CONTAINERS, CONTROLS, isEditor, roleOf } from "./roles";
import { Siblings } from "./siblings";
import { isInPlainSight, type Sight, sightOf } from "./sight";
import { isOutOfReach, mayBeSidebar, mayBeSlide, mayHideSlides } from "./slides";
import { maySpan } from "./spans";
import { escapingFrom, looksLikePanel, mayBeMoved } from "./stowed";
import { isStruck } from "./strikes";
import {
  barrierOf,
  clipsItsContent,
  controlsIn,
  hasClickHints,
  hiddenControlOf,
  hidesItsContent,
  isEventDelegate,
  keepsItsSpaces,
  LEAVES,
  namesItsControl,
  scrollingOf,
} from "./traits";
import {
  addState,
  captionOf,
  describeNode,
  iconIn,
  isPicture,
  isPointlessWhenEmpty,
  onlyWrapsAControl,
  optionsOf,
} from "./treeNodes";
import type { Visit, WalkCache } from "./walkCache";

const GRABBING = new Set(["pointer", "grab", "move"]);
/** Nodes that would lie deeper than this follow their parent instead, so that a tree stays fit to send and to read. */
const MAX_DEPTH = 40;
const NO_ATTRIBUTES: string[] = [];

/** What an element can lie within, as bits. */
const WITHIN = {
  /** Something that is already a target, where more targets would only repeat it. */
  control: 1,
  /** A label or an editor, whose text is told as a name or a value. */
  toldText: 2,
  /** What the page hides from assistive technology, where only text and what can be clicked are of use. */
  decoration: 4,
  /** A toast or tooltip that has faded out. Controls there are kept, since many show only under the pointer. */
  faded: 8,
  canvas: 16,
  struck: 32,
  /** A box that may hide slides, or a child of that box. Neither is passed on to what lies deeper. */
  carousel: 64,
  track: 128,
  clipped: 256,
};

/** An element that the walk is inside. */
interface Level {
  element: Element;
  tag: string;
  attributes: string[];
  parts: Part[];
  /** Where its parts go. An element that lies within a line shares that with its parent. */
  into: Siblings;
  withText: boolean;
  /** It is set apart from its neighbours in the line. */
  isWord: boolean;
  /** Absent unless the element may earn a line of its own. */
  line?: Line;
  visit?: Visit;
  /** The count of lookups as the walk came to it. It is ordinary if that has not risen when the walk leaves. */
  lookups: number;

  // Its descendants inherit these.
  cursor: string;
  within: number;
  depth: number;
  /** Unlike depth, it counts the elements that have no line too. */
  nesting: number;
  /** For a viewport scope, the part of the viewport that is not clipped away. */
  clip?: DOMRect;
  /** Something here or above has changed since the last walk, so that nothing of that walk can be reused. */
  inChanged: boolean;
}

interface Line {
  role: string;
  /** A cell that is not shown has a line only to keep its column. */
  isShown: boolean;
  /** The hidden checkbox that a label draws. */
  proxied?: Element;
  looksClickable: boolean;
  mayBeClickable: boolean;
  scrolls: boolean;
  /** The state that tells how it is set aside. */
  barrier: string;
  isInView: boolean;
}

export class Walker implements Traversal<Level> {
  offScreen = 0;
  private readonly hearsOfShadows = hearsOfShadows();

  constructor(
    private readonly scope: Scope,
    private readonly cache?: WalkCache,
  ) {}

  walk(): TreeNode[] {
    const { ref, viewport, allRefs } = this.scope;
    const root = ref ? elementOf(ref) : document.documentElement;
    const into = new Siblings(allRefs);
    const clip = viewport ? viewportBox() : undefined;
    const inherited = { cursor: "", within: 0, depth: 0, nesting: 0, clip, inChanged: false };
    const top = { element: root, tag: "", attributes: NO_ATTRIBUTES, into, withText: false, isWord: false };
    traverse({ ...top, parts: root ? [root] : [], line: undefined, visit: undefined, lookups: 0, ...inherited }, this);
    this.cache?.listen();
    return into.breakLine().nodes;
  }

  enter(element: Element, outer: Level): Level | undefined {
    const reused = outer.inChanged ? undefined : this.cache?.reuse(element, outer);
    const level = reused ? undefined : this.read(element, outer);
    if (reused?.nodes) outer.into.add(reused.nodes);
    if (!level && !reused?.isOrdinary) lookups.count++;
    return level;
  }

  text(text: string, { element, into, withText, within }: Level): void {
    if (!withText) return;
    if (!(within & WITHIN.decoration) || isLegible(text, element, !!(within & WITHIN.control)))
      into.addText(text, element, !!(within & WITHIN.struck));
  }

  leave(level: Level, outer: Level): void {
    const { into, line, visit } = level;
    if (level.isWord) into.breakWord();
    let nodes = into === outer.into ? undefined : into.breakLine().nodes;
    if (line) nodes = this.nodesOf(level, line, nodes ?? []);
    else if (nodes && level.within & WITHIN.decoration) nodes = withLineNumbersJoined(nodes);
    if (visit) {
      visit.nodes = nodes;
      visit.isOrdinary = lookups.count === level.lookups;
    }
    if (nodes) outer.into.add(nodes);
  }

  private read(element: Element, outer: Level): Level | undefined {
    const self = own(element);
    const tag = self.localName;
    const style = uncountedStyleOf(element);
    const lookupsBefore = lookups.count;
    const attributes = self.hasAttributes() ? self.getAttributeNames() : NO_ATTRIBUTES;
    const mayFade = attributes.length > 0;
    const mayBePanel = looksLikePanel(tag, attributes, outer.nesting);
    const isLikelyMoved = mayBePanel || !!(outer.within & WITHIN.control);
    const mayMove = mayBeMoved(element, style, attributes, isLikelyMoved);
    const isPlain = isInPlainSight(element, style, mayFade, mayMove);
    const sight: Sight = isPlain ? "shown" : sightOf(element, tag, !!(outer.within & WITHIN.canvas));
    const visit: Visit = {
      element,
      tag,
      style,
      attributes,
      isLikelyMoved,
      mayFade,
      mayMove,
      isInPlainSight: isPlain,
      display: style.display,
      ownCursor: "",
      cursor: outer.cursor,
      within: outer.within,
      isEntered: false,
      isOrdinary: false,
      nodes: undefined,
    };
    this.cache?.note(visit, tag, attributes);
    if (sight === "absent" || isNeverDrawn(element, tag)) return undefined;
    const isShown = sight !== "hidden";
    const isClipping = clipsItsContent(style, visit.display, mayFade);
    if (isClipping) this.cache?.noteLiveState(element);
    const scrolling = isClipping ? scrollingOf(element, style, tag) : "";
    const escaping = scrolling === "collapsed" && !holdsSink(element) ? escapingFrom(element) : undefined;
    if (escaping?.length === 0) return undefined;

    const proxied = tag === "label" ? hiddenControlOf(element) : undefined;
    let role = "";
    if (isShown) role = proxied ? roleOf(proxied) : roleOf(element, tag, attributes);
    else if (outer.line?.role === "row" && isCell(roleOf(element, tag, attributes))) role = "cell";
    const isControl = CONTROLS.has(role);
    let within = outer.within & ~(WITHIN.carousel | WITHIN.track);
    let barrier = attributes.includes("aria-hidden") || attributes.includes("inert") ? barrierOf(element) : "";
    if (barrier && !isControl && role !== "iframe" && isDecoration(element)) {
      if (self.textContent && isCutOff(element)) return undefined;
      within |= WITHIN.decoration;
      barrier = "";
    }
    if (within & WITHIN.decoration && isPicture(role) && role !== "canvas") role = "";

    if (isShown && this.isClippedAside(visit, role, mayBePanel)) {
      within |= WITHIN.clipped;
      barrier ||= "clipped";
    }
    if (outer.within & WITHIN.carousel) within |= WITHIN.track;
    if (isClipping && mayFade && mayHideSlides(element, style)) within |= WITHIN.carousel;

    const mayBeTarget = !(within & WITHIN.control) && (!isControl || role === "listbox");
    const cursor = mayBeTarget ? style.cursor : "";
    const looksClickable = cursor !== outer.cursor && GRABBING.has(cursor);
    const isLabel = tag === "label" && namesItsControl(element);
    const mayBeClickable =
      isShown && mayBeTarget && !isControl && (looksClickable || hasClickHints(element, attributes));
    if (isLabel || (isControl && role !== "listbox")) within |= WITHIN.control;
    if (isLabel || (role === "textbox" && isEditor(element, tag))) within |= WITHIN.toldText;
    // A label's text names its output, and leaves out the value.
    if (tag === "output") within &= ~WITHIN.toldText;
    if (sight === "faded") within |= WITHIN.faded;
    if (mayBeClickable || isControl) within &= ~WITHIN.faded;
    if (tag === "canvas") within |= WITHIN.canvas;

    const isInView = !outer.clip || isOnScreen(element, style, outer.clip);
    const hasLine = !!role || (mayBeClickable && !isLabel) || scrolling === "scrollable" || !!barrier;
    const display = hasLine ? "block" : visit.display;
    const isBox = display !== "inline" && display !== "contents";
    const isInLine = (!isBox || display.startsWith("inline")) && tag !== "br";
    const isWord = isInLine && isBox && !keepsItsSpaces(display, style);
    if (isWord) outer.into.breakWord();
    const parts = escaping ?? this.partsOf(element, tag, attributes);
    // A line through a row does not reach into its buttons.
    if (isControl && role !== "link" && visit.display.startsWith("inline-")) within &= ~WITHIN.struck;
    if (isStruck(element, tag, parts)) within |= WITHIN.struck;
    // Chrome hides the child elements itself, but tells nothing of the text.
    const isTextHidden = isBox && !isControl && parts.some(isText) && hidesItsContent(style);
    visit.ownCursor = cursor;
    visit.isEntered = !escaping;
    const isUsual = isPlain && !isClipping && !isTextHidden && !(isInLine && isBox) && this.hearsOfShadows;
    if (!isUsual || !mayBeOrdinary(element, tag, attributes)) lookups.count++;
    return {
      element,
      tag,
      attributes,
      parts: inLayoutOrder(parts, style),
      into: isInLine ? outer.into : new Siblings(this.scope.allRefs),
      withText: isShown && isInView && !isTextHidden && !(within & (WITHIN.toldText | WITHIN.faded)),
      isWord,
      line: hasLine
        ? {
            role,
            isShown,
            proxied,
            looksClickable,
            mayBeClickable,
            scrolls: scrolling === "scrollable",
            barrier,
            isInView,
          }
        : undefined,
      visit,
      lookups: lookupsBefore,
      cursor,
      within,
      depth: outer.depth + Number(hasLine),
      nesting: outer.nesting + 1,
      clip: outer.clip && clipInside(element, style, outer.clip),
      inChanged: outer.inChanged || !!this.cache?.hasChanged(element),
    };
  }

  /** Only the outermost part that is out of reach is marked. */
  private isClippedAside({ element, display, mayFade, within }: Visit, role: string, mayBePanel: boolean): boolean {
    const isInCarousel = !!(within & (WITHIN.carousel | WITHIN.track));
    const mayBeAside =
      (isInCarousel && mayBeSlide(role, display)) || (mayFade && mayBeSidebar(element, role, mayBePanel));
    if (!mayBeAside || within & WITHIN.clipped) return false;
    const isClipped = isOutOfReach(element);
    this.cache?.noteReach(element, isClipped);
    return isClipped;
  }

  private partsOf(element: Element, tag: string, attributes: string[]): Part[] {
    const parts = writtenPartsOf(element, tag);
    const generated = mayGenerate(element, tag, attributes) ? addGenerated(parts, element, tag) : undefined;
    if (generated !== undefined) this.cache?.noteGenerated(element, generated);
    return parts;
  }

  /** Returns the lines that an element stands for, given those of its content. */
  private nodesOf({ element, tag, attributes, parts, within, depth }: Level, line: Line, inside: TreeNode[]) {
    const { role, proxied, barrier, scrolls } = line;
    const mayHoldIcon = !inside.length && isCell(role) && parts.some(isElement);
    const children = mayHoldIcon ? iconIn(element) : this.childrenOf(element, tag, role, inside);
    if (!line.isInView && (LEAVES.has(tag) || !children.length)) {
      this.offScreen++;
      return undefined;
    }
    const isClickable =
      line.mayBeClickable && (line.looksClickable || !isEventDelegate(element, children)) && isVisible(element);
    if (barrier && isHiddenTwin(element)) return undefined;
    if (!role && !isClickable && !scrolls && !barrier) return children;

    const isOnlyText = parts.length === 1 && typeof parts[0] === "string" && !(within & WITHIN.struck);
    const text = isOnlyText ? inside[0]?.name : undefined;
    const subject = proxied
      ? { element: proxied, tag: "input", attributes: proxied.getAttributeNames() }
      : { element, tag, attributes: line.isShown ? attributes : NO_ATTRIBUTES, text };
    const node = describeNode(subject, role, children, isClickable, this.scope.wholeValues);
    const isEmpty = !node.name && !node.children;
    if (isEmpty && within & WITHIN.decoration && !CONTROLS.has(role) && !role.endsWith("cell")) return undefined;
    if (isEmpty && !node.control && !scrolls && isPointlessWhenEmpty(role)) return undefined;
    if (!role && !scrolls && !barrier && onlyWrapsAControl(node)) return node.children;
    if (scrolls) addState(node, "scrollable");
    if (barrier) addState(node, barrier);
    if (role === "row" && attributes.includes("aria-rowindex")) noteRow(node, element);
    if ((tag === "td" || tag === "th") && maySpan(attributes)) noteSpanningCell(node, element);
    const needsRef = node.control || scrolls || CONTAINERS.has(role) || isPicture(role);
    this.locate(node, element, needsRef ? subject.element : undefined);
    return depth > MAX_DEPTH && node.children ? [{ ...node, children: undefined }, ...node.children] : [node];
  }

  private childrenOf(element: Element, tag: string, role: string, inside: TreeNode[]): TreeNode[] {
    if (tag === "select") return optionsOf(element as HTMLSelectElement, this.scope.wholeValues);
    if (tag === "input" && role === "button") return captionOf(element as HTMLInputElement);
    if (tag === "img") return areasOf(element as HTMLImageElement).map(this.nodeOfArea, this);
    if (role === "textbox" && inside.length && isEditor(element, tag)) return controlsIn(inside);
    const children = tag === "table" ? alignColumns(inside) : inside;
    return role === "grid" || role === "treegrid" ? joinSplitRows(children) : children;
  }

  private nodeOfArea(area: Element): TreeNode {
    const role = roleOf(area);
    const node = describeNode({ element: area, tag: "area", attributes: area.getAttributeNames() }, role, [], !role);
    this.locate(node, area, area);
    return node;
  }

  /** Adds what lets an agent point at the node. */
  private locate(node: TreeNode, drawn: Element, target: Element | undefined): void {
    if (target || this.scope.allRefs) node.ref = refOf(target ?? drawn);
    if (this.scope.boxes) node.box = toRect(node.role === "iframe" ? contentBox(drawn) : boxOf(drawn));
  }
}

function isCell(role: string): boolean {
  return role.endsWith("cell") || role.endsWith("header");
}

function isText(part: Part): boolean {
  return typeof part === "string" && !!part.trim();
}

function isOnScreen(element: Element, style: CSSStyleDeclaration, clip: DOMRect): boolean {
  return !!overlap(
    boxOf(isSink(element) ? surfaceOf(element) : element),
    style.position === "fixed" ? viewportBox() : clip,
  );
}

function clipInside(element: Element, style: CSSStyleDeclaration, outer: DOMRect): DOMRect {
  const clip = style.position === "fixed" ? viewportBox() : outer;
  if (style.overflow === "visible" || element === document.body || element === document.documentElement) return clip;
  return overlap(boxOf(element), clip) ?? new DOMRect();
}
