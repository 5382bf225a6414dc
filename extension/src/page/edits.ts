// What an action's mutations tell, and two snapshots cannot: whether a text has moved, or was written over another.

import { own } from "../common/members";
import type { Tree } from "../wire.gen";
import { lineage, squash } from "./dom";

/** More texts than this are a list that is sorted by writing into its rows. */
const MAX_REWRITTEN = 12;
const MAX_LENGTH = 200;

/** actedOn is the element that had the input. */
export function readEdits(edits: MutationRecord[], actedOn: Element | undefined): Pick<Tree, "rewritten" | "wasMoved"> {
  const around = new Set<Node>(lineage(actedOn));
  const rewritten = new Set(edits.filter(rewritesText).map(({ target }) => target));
  return {
    rewritten: rewritten.size > MAX_REWRITTEN ? undefined : [...rewritten].flatMap(lineOf),
    wasMoved: edits.some(({ removedNodes }) => removedNodes.values().some((node) => around.has(node))),
  };
}

function rewritesText({ type, addedNodes, removedNodes }: MutationRecord): boolean {
  const isText = (nodes: NodeList) => nodes.length === 1 && nodes[0] instanceof Text;
  return type === "characterData" || (isText(addedNodes) && isText(removedNodes));
}

/** A framework may draw one line from several text nodes. */
function lineOf(target: Node): string[] {
  const holder = target instanceof Text ? target.parentElement : target;
  const text = holder && own(holder).textContent;
  return text && text.length <= MAX_LENGTH ? [squash(text)] : [];
}
