// One element's node in a snapshot: its role, name, states and value.

import type { TreeNode } from "../wire.gen";
import { addValue, statesOf } from "./describe";
import { matches, squash } from "./dom";
import { frameOf } from "./frames";
import { guessName, isUsable } from "./guess";
import { nameOf } from "./names";
import { CONTROLS } from "./roles";

const MAX_OPTIONS = 25;

export function describeNode(element: Element, role: string, children: TreeNode[], isClickable: boolean): TreeNode {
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

export function addState(node: TreeNode, state: string): void {
  node.states = [...(node.states ?? []), state];
}

export function isPicture(role: string): boolean {
  return role === "img" || role === "canvas" || role === "video" || role === "audio";
}

/** An empty cell keeps its column, and a frame or canvas shows what the DOM does not. */
export function isPointlessWhenEmpty(role: string): boolean {
  return !/^(cell|gridcell|columnheader|iframe|canvas|video|audio|progressbar|meter|dialog)$/.test(role);
}

export function optionsOf(select: HTMLSelectElement): TreeNode[] {
  return [...select.options].slice(0, MAX_OPTIONS).map((option) => ({
    role: "option",
    name: squash(option.label),
    states: option.disabled ? ["disabled"] : undefined,
  }));
}
