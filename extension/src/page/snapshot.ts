// The snapshot of a frame: its tree, whole or as a patch to the last one, and the state of the page around it.

import type { Scope, Tree, TreeNode } from "../wire.gen";
import { describe } from "./describe";
import { focused } from "./dom";
import { announceFocus } from "./focusEvents";
import { alerts, openDialogs } from "./overlays";
import { areSame, patchOf } from "./patch";
import { isEditor } from "./roles";
import { learnHandlers } from "./traits";
import { mediumOfFrame, partlyDrawn } from "./unread";
import { view } from "./view";
import { forgetWalk, lastWalk, newWalk } from "./walkCache";
import { Walker } from "./walker";

/** Up to so many elements, a finding that nothing has changed is checked by a walk from scratch. */
const SMALL_PAGE = 1500;

/** The last snapshot of the whole frame. Versions begin at random, so that none is taken for another document's. */
let last = { version: Math.floor(Math.random() * 2 ** 48) + 1, nodes: [] as TreeNode[] };

export function snapshot(scope: Scope): Tree {
  announceFocus();
  const gainedHandlers = learnHandlers();
  if (scope.ref || scope.viewport || scope.boxes || scope.allRefs || scope.wholeValues) {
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
    partial: partlyDrawn().map(describe),
    medium: mediumOfFrame(),
  };
}
