// The snapshot of a frame: its tree, whole or as a patch to the last one, and the state of the page around it.

import type { InFront, Scope, Tree, TreeNode } from "../wire.gen";
import { messageHolders } from "./announcements";
import { describe } from "./describe";
import { focused, lineage } from "./dom";
import { readEdits } from "./edits";
import { announceFocus } from "./focusEvents";
import { look } from "./looks";
import { alerts, errorLines, modalParts, openDialogs } from "./overlays";
import { patchOf } from "./patch";
import { knownRefOf, refOf } from "./refs";
import { isEditor } from "./roles";
import { learnHandlers } from "./traits";
import { mediumOfFrame, partlyDrawn } from "./unread";
import { view } from "./view";
import { forgetWalk, mutationTimes } from "./walkCache";
import { Walker } from "./walker";
import { watch } from "./watch";

/** A reply mostly has room for so many new lines, so only beyond them does it matter which come first. */
const FEW_LINES = 20;

export function snapshot(scope: Scope): Tree {
  announceFocus();
  if (scope.ref || scope.viewport || scope.boxes || scope.allRefs || scope.wholeValues) {
    if (learnHandlers().length) forgetWalk();
    const walker = new Walker(scope);
    return { ...surroundings(), nodes: walker.walk(), offScreen: walker.offScreen };
  }
  const mutated = mutationTimes();
  const { since, before, now } = look(scope);
  const tree = { ...surroundings(), version: now.version };
  if (!since) return { ...tree, nodes: now.nodes };
  if (!scope.inputAt) return { ...tree, nodes: patchOf(now.nodes, since.nodes) };

  // A frame that had no input was not watched. One that was already changing is taken to have gone on by itself.
  const wasRestless = !watch && !!mutated && mutated.first < scope.inputAt;
  const atInput = before ?? (wasRestless && mutated.last < scope.inputAt ? now.nodes : since.nodes);
  const nodes = patchOf(now.nodes, atInput);
  const hasMuchChanged = countNew(nodes) > FEW_LINES;
  return {
    ...tree,
    before: patchOf(atInput, since.nodes),
    nodes,
    errors: hasMuchChanged ? errorLines(messageHolders()) : undefined,
    inFront: hasMuchChanged ? linesInFront() : undefined,
    meanwhile: wasRestless ? { isAll: true } : watch?.causes.meanwhile(watch.actedOn),
    ...readEdits(watch?.causes.edits ?? [], watch?.actedOn),
    near: lineage(watch?.actedOn).flatMap((element) => knownRefOf(element) ?? []),
  };
}

function linesInFront(): InFront | undefined {
  const parts = modalParts(watch?.actedOn);
  if (!parts.length) return undefined;
  const lines: InFront = { refs: [], texts: [] };
  const note = ({ ref, name, children }: TreeNode): void => {
    if (ref) lines.refs.push(ref);
    else if (name) lines.texts.push(name);
    else children?.forEach(note);
  };
  for (const part of parts) new Walker({ ref: refOf(part) }).walk().forEach(note);
  return lines;
}

function countNew(patch: TreeNode[] = []): number {
  return patch.reduce((count, { from, children }) => count + Number(!from) + countNew(children), 0);
}

function surroundings(): Omit<Tree, "nodes"> {
  const focus = focused();
  return {
    document: performance.timeOrigin,
    url: location.href,
    title: document.title,
    dialogs: openDialogs().map(describe),
    ...alerts(),
    focus: focus && (focus !== document.body || isEditor(focus)) ? describe(focus) : undefined,
    view: view(),
    partial: partlyDrawn().map(describe),
    medium: mediumOfFrame(),
  };
}
