// What a probe may use of the page script. A probe is a bundle in src/probes that is loaded into a frame by the first
// operation that names it. The build points its imports of this file at the copy already there, so both share one set
// of refs.

export { Fault } from "../common/fault";
export * from "../common/members";
export { finishAnimations } from "./animations";
// A probe judges the app, of which a dev server's badge is no part.
export { appElements as allElements } from "./appElements";
export * from "./clipping";
export { report } from "./connection";
export { formatted } from "./counters";
export * from "./css";
export { isHiddenTwin } from "./decoration";
export * from "./describe";
export * from "./dom";
export { holdsSink, isSink, surfaceOf } from "./editors";
export { toldValueOf } from "./fieldText";
export { announceFocus } from "./focusEvents";
export * from "./frames";
export { gaugeOf } from "./gauges";
export * from "./generated";
export { guessName, ICONS } from "./guess";
export { askHook, isHookedLate, showToHook, tabState } from "./hook";
export * from "./imageMaps";
export { labelsOf } from "./labels";
export * from "./names";
export * from "./order";
export * from "./overlays";
export * from "./parts";
export { extend } from "./probes";
export * from "./query";
export * from "./refs";
export { inThisFrame } from "./reveal";
export * from "./roles";
export { scrollAmong } from "./scrolling";
export * from "./seams";
export * from "./secrets";
export { isSecretName } from "./secretText";
export * from "./sight";
export { parseSource } from "./source";
export * from "./spans";
export { escapingFrom } from "./stowed";
export { isStruck } from "./strikes";
export * from "./tasks";
export * from "./text";
export * from "./traits";
export * from "./unread";
