// Whether, and where, the pointer can reach an element.

import { frameGone } from "../common/fault";
import { own } from "../common/members";
import type { Aimed, Aiming, ElementInfo, FramePoint, Hit, Obstacle, Point } from "../wire.gen";
import { controlOf, describe, describeField, isDisabled, isReadOnly } from "./describe";
import { boxOf, contains, elementAt, focused, isVisible, lineage, matches, overlap, toRect, viewportBox } from "./dom";
import { fieldBehind, hostOf, isSink, surfaceOf } from "./editors";
import { announceFocus } from "./focusEvents";
import { frameOf, iframeOf, intoFrame, outOfFrame } from "./frames";
import { askHook } from "./hook";
import { imageOf } from "./imageMaps";
import { labelsOf } from "./labels";
import { DIALOGS } from "./overlays";
import { pretendHoverAndFocus } from "./pseudoStates";
import { elementOf } from "./refs";
import { CONTROLS, roleOf } from "./roles";
import { scrollAmong } from "./scrolling";
import { isStroked, pointsAlongStrokes } from "./shapes";
import { nextFrame } from "./tasks";

/** Where to try within a box, as shares of its width and height: the centre, then towards the edges. */
const SPOTS = [0.5, 0.25, 0.75, 0.05, 0.95].flatMap((y) => [0.5, 0.25, 0.75, 0.05, 0.95].map((x) => ({ x, y })));
/** Where the element is, then wherever a sticky header or footer might not cover it. */
const ALIGNMENTS = [undefined, "center", "end", "start"] as const;
const OUTSIDE_PX = 12;
/** How a control looks that a style shows only under the pointer or with the focus. */
const MAY_BE_UNREVEALED = new Set<Obstacle>(["hidden", "offscreen", "covered"]);

export async function aim(aiming: Aiming): Promise<Aimed> {
  announceFocus();
  const named = elementOf(aiming.ref);
  const needsField = aiming.needs.includes("editable") && !controlOf(named);
  const isInEditor = needsField && hostOf(named) !== named;
  const subject = (needsField && !isInEditor && fieldBehind(named)) || named;
  let found = await findReachablePoint(subject, aiming);
  if (found.obstacle && MAY_BE_UNREVEALED.has(found.obstacle) && pretendHoverAndFocus(subject)) {
    found = await findReachablePoint(subject, aiming);
  }
  return { subject: describeField(subject, isInEditor), ...found };
}

async function findReachablePoint(subject: Element, aiming: Aiming): Promise<Aimed> {
  const element = drawnAs(subject);
  const stopped = (obstacle: Obstacle, other?: Element): Aimed => ({
    ...aimed(element, centre(boxOf(element))),
    obstacle,
    other: other && describeCover(other, element),
  });
  if (!isVisible(element) && !isStroked(element))
    return aiming.force ? aimed(element, centre(boxOf(element))) : stopped("hidden");
  if (aiming.outside) return pointOutside(element) ?? stopped("surrounded");

  const needs = new Set(aiming.force ? [] : aiming.needs);
  if (needs.has("enabled") && isDisabled(subject)) return stopped("disabled");
  if (needs.has("editable") && isReadOnly(subject)) return stopped("readonly");
  const reaches = (hit: Element | undefined) =>
    !needs.has("reachable") ||
    contains(element, hit) ||
    hit === subject ||
    labelsOf(subject).some((label) => contains(label, hit)) ||
    (needs.has("editable") && isDecoration(hit, element));

  if (needs.has("inView")) await scrollTo(element, "nearest");
  let cover: Element | undefined;
  for (const block of ALIGNMENTS) {
    if (block) await scrollTo(element, block);
    const points = pointsOn(element, aiming.position, !block);
    const point =
      points.find((at) => reaches(elementAt(at)) && !otherControl(elementAt(at), subject, element)) ??
      points.find((at) => reaches(elementAt(at)));
    if (point) {
      const isUnstable = needs.has("reachable") && (await isMoving(element));
      if (isUnstable) return stopped("moving");
      return { ...aimed(element, point), other: innerControlAt(point, subject, element) };
    }
    cover ??= block && points[0] && elementAt(points[0]);
  }
  if (aiming.force) return aimed(element, centre(boxOf(element)));
  const modal = document.querySelector(":modal");
  if (modal && !contains(modal, element)) return stopped("covered", modal);
  if (lineage(element).some((at) => own(at).hasAttribute("inert"))) return stopped("inert");
  return cover ? stopped("covered", cover) : stopped("offscreen");
}

export async function mapPointToParent({ frame, point }: FramePoint): Promise<Aimed> {
  const iframe = iframeOf(frame);
  if (!iframe) throw frameGone(frame);
  const now = () => outOfFrame(iframe, point);
  if (!isVisible(iframe)) return { ...aimed(iframe, now()), obstacle: "hidden" };
  if (elementAt(now()) !== iframe) await scrollTo(iframe, "nearest");
  if (elementAt(now()) !== iframe) {
    // The frame is taller than what shows it.
    const by = { left: now().x - innerWidth / 2, top: now().y - innerHeight / 2 };
    await scrollAround(iframe, () => scrollBy({ ...by, behavior: "instant" }));
  }
  const hit = elementAt(now());
  if (hit === iframe) return aimed(iframe, now());
  return { ...aimed(iframe, now()), obstacle: hit ? "covered" : "offscreen", other: hit && describeCover(hit, iframe) };
}

export function hitTest(point: Point): Hit {
  const hit = elementAt(point);
  if (!hit) return {};
  const frame = frameOf(hit);
  const element = describe(lineage(hit).find((at) => CONTROLS.has(roleOf(at))) ?? hit);
  return { element, inner: frame === undefined ? undefined : { frame, point: intoFrame(hit, point) } };
}

export function focusedHit(): Hit {
  const element = focused() ?? document.documentElement;
  const frame = frameOf(element);
  return { element: describeField(element), inner: frame === undefined ? undefined : { frame, point: { x: 0, y: 0 } } };
}

/** A hidden checkbox is drawn by its label, a closed select draws its options, and an editor its sink. */
function drawnAs(element: Element): Element {
  if (isSink(element)) return surfaceOf(element);
  if (element instanceof HTMLOptionElement) return element.closest("select") ?? element;
  const { width, height } = boxOf(element);
  const isSpeck = !isVisible(element) || width * height <= 4;
  const mayHide = matches(element, "input:is([type=checkbox], [type=radio], [type=file])");
  return (isSpeck && mayHide && labelsOf(element).find(isVisible)) || element;
}

/** A dialog says more than the paragraph in it that happens to be hit. */
function describeCover(hit: Element, covered: Element): ElementInfo {
  return describe(lineage(hit).find((at) => matches(at, DIALOGS) && !contains(at, covered)) ?? hit);
}

function aimed(element: Element, point: Point): Aimed {
  return { point, box: toRect(boxOf(element)) };
}

function centre({ x, y, width, height }: DOMRect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

function scrollTo(element: Element, block: ScrollLogicalPosition): Promise<void> {
  const drawn = (element instanceof HTMLAreaElement && imageOf(element)) || element;
  return scrollAround(drawn, () => own(drawn).scrollIntoView({ block, inline: "nearest", behavior: "instant" }));
}

/** The page hears of a scroll in its next frame, and may then move a sticky header or fill a list. */
async function scrollAround(element: Element, scroll: () => void): Promise<void> {
  const hasScrolled = scrollAmong(lineage(element), scroll);
  if (hasScrolled) await nextFrame();
}

/** A link that wraps has a box for each line. Before any scrolling, an element at the viewport's edge does not count. */
function pointsOn(element: Element, position: Point | undefined, mustBeCentred: boolean): Point[] {
  const [box, view] = [boxOf(element), viewportBox()];
  const isInView = ({ x, y }: Point) => x >= 0 && y >= 0 && x < view.width && y < view.height;
  if (position) return [{ x: box.x + position.x, y: box.y + position.y }].filter(isInView);
  if (mustBeCentred && !isInView(centre(box))) return [];
  const lines = own(element).getClientRects();
  const parts = (lines.length > 1 ? [...lines].slice(0, 3) : [box]).flatMap((line) => overlap(line, view) ?? []);
  const spots = parts.flatMap((part) =>
    SPOTS.map(({ x, y }) => ({ x: part.x + x * part.width, y: part.y + y * part.height })),
  );
  return [...spots, ...pointsAlongStrokes(element).filter(isInView)];
}

/** A click on a card should not land on the Delete button in it. */
function otherControl(hit: Element | undefined, subject: Element, drawn: Element): Element | undefined {
  const nearest = lineage(hit).find((at) => at === drawn || CONTROLS.has(roleOf(at)));
  return nearest === drawn || nearest === subject ? undefined : nearest;
}

function innerControlAt(point: Point, subject: Element, drawn: Element): ElementInfo | undefined {
  const other = otherControl(elementAt(point), subject, drawn);
  return other && contains(drawn, other) ? describe(other) : undefined;
}

/** Fields often lie under their own placeholder or icon. */
function isDecoration(hit: Element | undefined, field: Element): boolean {
  const wrapper = lineage(field)[2];
  const isNear = !!hit && !!wrapper && wrapper !== document.documentElement && contains(wrapper, hit);
  return isNear && getComputedStyle(hit).position !== "fixed" && boxOf(hit).height <= 2 * boxOf(field).height + 20;
}

async function isMoving(element: Element): Promise<boolean> {
  // In a hidden tab only the page clock moves things, and it knows whether it has anything to do.
  if (document.hidden && !askHook("isFrameWanted", undefined)) return false;
  const before = boxOf(element);
  const hadFrame = await nextFrame();
  if (!hadFrame) return false;
  const after = boxOf(element);
  return Math.hypot(after.x - before.x, after.y - before.y) > 0.5;
}

function pointOutside(element: Element): Aimed | undefined {
  const box = boxOf(element);
  const { x, y } = centre(box);
  const [right, bottom] = [innerWidth - 2 * OUTSIDE_PX, innerHeight - 2 * OUTSIDE_PX];
  const around = [
    { x: box.left - OUTSIDE_PX, y },
    { x: box.right + OUTSIDE_PX, y },
    { x, y: box.top - OUTSIDE_PX },
    { x, y: box.bottom + OUTSIDE_PX },
    ...[OUTSIDE_PX, right].flatMap((x) => [OUTSIDE_PX, bottom].map((y) => ({ x, y }))),
  ];
  for (const point of around) {
    const hit = elementAt(point);
    // A modal dialog's backdrop hit-tests as the dialog.
    const isInside = contains(element, hit) && !(hit === element && !overlap(box, new DOMRect(point.x, point.y, 1, 1)));
    if (!hit || isInside || lineage(hit).some((at) => CONTROLS.has(roleOf(at)) || matches(at, "label, iframe")))
      continue;
    return { ...aimed(element, point), other: describe(hit) };
  }
  return undefined;
}
