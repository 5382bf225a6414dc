// One element's node in a snapshot: its role, name, states and value.

import { own } from "../common/members";
import type { TreeNode } from "../wire.gen";
import { addValue, statesOf } from "./describe";
import { isVisible, matches, squash, styleOf } from "./dom";
import { frameOf } from "./frames";
import { withoutGlyphs } from "./generated";
import { guessName, ICONS } from "./guess";
import { labelsOf } from "./labels";
import { placeholderOf, shownNameOf } from "./names";
import { refOf } from "./refs";
import { CONTROLS, isEditor, NAMED_BY_CONTENT } from "./roles";
import { withoutStrikes } from "./seams";
import { shownText, textEnd } from "./text";

const MAX_OPTIONS = 25;
const MAX_ICONS = 5;

/** Attributes that give a name, or make an element's name more than its content. */
const NAMING = new Set(["aria-label", "aria-labelledby", "title", "placeholder", "aria-placeholder"]);
const NATIVELY_NAMED = new Set(
  "input select textarea img area option svg fieldset table output progress meter".split(" "),
);

const WRAPPED = new Set(["button", "checkbox", "radio", "switch"]);
const TITLES = /^(text|heading|img)$/;

/** An element, with what the walk has already read of it. */
export interface Subject {
  element: Element;
  tag: string;
  attributes: string[];
  /** All that it holds, if that is only text. */
  text?: string;
}

/** Nodes that begin with the same fields are much faster to build and to compare. */
export function newNode(role: string, name?: string, ref?: number): TreeNode {
  return { role, name, ref, control: undefined, states: undefined, url: undefined, children: undefined };
}

export function describeNode(
  subject: Subject,
  role: string,
  children: TreeNode[],
  isClickable: boolean,
  isWhole = false,
): TreeNode {
  const { element, tag, attributes } = subject;
  const node = newNode(role || "generic");
  const isControl = CONTROLS.has(role);
  const states = role ? statesOf(element, role, tag, attributes) : undefined;
  if (states?.length) node.states = states;
  if (isControl || isClickable) node.control = true;
  if (isClickable) addState(node, matches(element, '[draggable="true"]') ? "draggable" : "clickable");
  if (tag === "select" && (element as HTMLSelectElement).length > MAX_OPTIONS) {
    addState(node, `options=${(element as HTMLSelectElement).length}`);
  }
  const isPlainButton = role === "button" && tag === "button";
  if ((isControl && role !== "link" && !isPlainButton) || role === "progressbar" || role === "meter")
    addValue(node, element, isWhole);

  const name = quickNameOf(subject, role) ?? shownNameOf(element, role);
  if (name) node.name = name;
  else if (node.control && role !== "listbox" && (isControl || !children.length)) {
    node.name = guessName(element);
    addState(node, "unlabelled");
  }
  if (role === "link") node.url = own(element).getAttribute("href")?.slice(0, 300);
  if (role === "iframe") {
    node.url = element.getAttribute(tag === "object" ? "data" : "src")?.slice(0, 300);
    node.frame = frameOf(element);
  }
  const placeholder = isControl && !node.value?.trim() && hintOf(subject, role);
  if (placeholder && !node.states?.includes("filled") && !node.name?.includes(placeholder))
    node.placeholder = placeholder;

  if (children.length === 1 && isOnlyItsName(node, children[0])) return node;
  const kept = tag === "select" || !(node.name || node.value) ? children : withoutRepeats(node, children);
  if (kept.length) node.children = kept;
  return node;
}

/** An empty editor draws its hint with a style, or in an element that is no part of its text. */
function hintOf({ element, tag, attributes }: Subject, role: string): string {
  if (attributes.includes("placeholder")) return placeholderOf(element);
  return role === "textbox" && isEditor(element, tag) ? shownText(element, true) : "";
}

/** Most elements are named by their only text or not at all, and that needs no second reading of them. */
function quickNameOf({ element, tag, attributes, text }: Subject, role: string): string | undefined {
  if (NATIVELY_NAMED.has(tag) || attributes.some(isNaming) || labelsOf(element, tag).length) return undefined;
  return NAMED_BY_CONTENT.has(role) ? text : "";
}

function isNaming(attribute: string): boolean {
  return NAMING.has(attribute);
}

/** The commonest repeat by far. */
function isOnlyItsName({ name }: TreeNode, child: TreeNode | undefined): boolean {
  return child?.role === "text" && child.name === name;
}

/** Leaves out the children that only say again what the node's own line does. */
function withoutRepeats({ role, name = "", value, control }: TreeNode, children: TreeNode[]): TreeNode[] {
  if (control || NAMED_BY_CONTENT.has(role)) {
    const said = value ? `${name} ${value}` : name;
    return children.filter((child) => !isRepeatedIn(said, child));
  }
  // Anything else is only labelled by its name, so no more than its title repeats that.
  const title = children.findIndex(
    (child) => child.name === name && !child.control && !child.children && TITLES.test(child.role),
  );
  return title < 0 ? children : children.toSpliced(title, 1);
}

function isRepeatedIn(said: string, node: TreeNode): boolean {
  if (node.control || node.role === "iframe" || node.role === "canvas" || node.value) return false;
  // A name does not tell which of its words are struck out.
  if (node.name && node.name !== said && withoutStrikes(node.name) !== node.name) return false;
  const isSaid = !node.name || node.name === said || textEnd(said, node.name) >= 0;
  return isSaid && (node.children ?? []).every((child) => isRepeatedIn(said, child));
}

/** Toolbars often wrap each button in something that has its cursor and its title, and libraries each checkbox. */
export function onlyWrapsAControl({ name, states, children }: TreeNode): boolean {
  const only = children?.length === 1 ? children[0] : undefined;
  return !!only && WRAPPED.has(only.role) && (!name || name === only.name) && !states?.includes("draggable");
}

export function addState(node: TreeNode, state: string): void {
  node.states = [...(node.states ?? []), state];
}

export function isPicture(role: string): boolean {
  return role === "img" || role === "canvas" || role === "video" || role === "audio";
}

/** An empty cell keeps its column, and a frame or canvas shows what the DOM does not. */
export function isPointlessWhenEmpty(role: string): boolean {
  return !/^(cell|gridcell|columnheader|rowheader|iframe|canvas|video|audio|progressbar|meter|dialog)$/.test(role);
}

/** A tick or a cross without a name is often all that a cell says. */
export function iconIn(cell: Element): TreeNode[] {
  const isDrawn = (icon: Element) => isVisible(icon) && own(icon).checkVisibility({ opacityProperty: true });
  const icons = [...own(cell).querySelectorAll(ICONS)].slice(0, MAX_ICONS);
  const name = icons.filter(isDrawn).map(guessName).find(Boolean);
  return name ? [{ ...newNode("img", name), states: ["unlabelled"] }] : [];
}

/** The words on an input that is a button, which its name may not have. */
export function captionOf({ type, value }: HTMLInputElement): TreeNode[] {
  const name = /^(button|submit|reset)$/.test(type) && squash(withoutGlyphs(value));
  return name ? [{ role: "text", name }] : [];
}

export function optionsOf(select: HTMLSelectElement, isWhole = false): TreeNode[] {
  const options = [...select.options].filter((option) => option.selected || isOffered(option));
  const byLabel = Map.groupBy(options, ({ label }) => label);
  const nodeOf = (option: HTMLOptionElement): TreeNode => {
    const node: TreeNode = {
      role: "option",
      name: squash(option.label),
      states: option.disabled ? ["disabled"] : undefined,
    };
    const hasTwin = byLabel
      .get(option.label)
      ?.some(({ value, parentElement }) => value !== option.value || parentElement !== option.parentElement);
    if (!hasTwin) return node;
    const group = option.closest("optgroup")?.label;
    return {
      ...node,
      name: group ? `${node.name} (${squash(group)})` : node.name,
      value: option.value,
      ref: refOf(option),
    };
  };
  return options.slice(0, isWhole ? undefined : Math.max(MAX_OPTIONS, select.size)).flatMap((option, i) => {
    const group = option.closest("optgroup");
    const title = group !== options[i - 1]?.closest("optgroup") && squash(group?.label ?? "");
    return title ? [newNode("text", title), nodeOf(option)] : nodeOf(option);
  });
}

function isOffered(option: HTMLOptionElement): boolean {
  return [option, option.closest("optgroup")].every((at) => !at || styleOf(at).display !== "none");
}
