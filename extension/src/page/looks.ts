// The snapshots of the whole frame that a patch can start from: the one that the server has, and the frame as an action
// found it. What differs between those two came before the action.

import type { Scope, TreeNode } from "../wire.gen";
import { areSame } from "./patch";
import { learnHandlers } from "./traits";
import { hasMutated, lastWalk, newWalk } from "./walkCache";
import { Walker } from "./walker";

/** Up to so many elements, a finding that nothing has changed is checked by a walk from scratch. */
const SMALL_PAGE = 1500;

interface Look {
  version: number;
  nodes: TreeNode[];
}

/** Versions begin at random, so that none is taken for another document's. */
let sent: Look = { version: Math.floor(Math.random() * 2 ** 48) + 1, nodes: [] };
/** The server may drop what was last sent and ask again, so the look that it last named is kept too. */
let named: Look | undefined;
let walked: TreeNode[] | undefined;
let atInput: { nodes: TreeNode[]; isTold: boolean } | undefined;

/** Walks the frame. since is the look that the scope names, and before is the frame as the action found it. */
export function look(scope: Scope): { since?: Look; before?: TreeNode[]; now: Look } {
  if (scope.since === sent.version) named = sent;
  const since = scope.since === named?.version ? named : undefined;
  if (atInput) atInput.isTold = true;
  sent = { version: sent.version + 1, nodes: walk(!!scope.reuse, true) };
  return { since, before: atInput?.nodes, now: sent };
}

/** An action of many steps begins to watch for each, and the first counts. A page that has been still costs nothing. */
export function lookBeforeInput(): void {
  if (!walked || (atInput && !atInput.isTold)) return;
  atInput = { nodes: hasMutated() ? walk(true, false) : walked, isTold: false };
}

export function forgetInput(): void {
  atInput = undefined;
}

/** Whether the text was in the page already when the action began. */
export function wasShownAtInput(text: string): boolean {
  const names: string[] = [];
  const gather = ({ name, children }: TreeNode) => {
    if (name) names.push(name);
    children?.forEach(gather);
  };
  atInput?.nodes.forEach(gather);
  return ` ${names.join(" ")} `.includes(` ${text} `);
}

function walk(isQuick: boolean, mayDoubt: boolean): TreeNode[] {
  const gainedHandlers = learnHandlers();
  const earlier = lastWalk(gainedHandlers, !isQuick);
  const nodes = earlier && new Walker({}, earlier).walk();
  const isInDoubt = isQuick && mayDoubt && !!earlier && earlier.size <= SMALL_PAGE && areSame(nodes, walked, true);
  walked = nodes && !isInDoubt ? nodes : new Walker({}, newWalk()).walk();
  return walked;
}
