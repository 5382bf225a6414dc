// Measures all that has a left and a right.

import { allInside, canBeSeen, isVisible, lineage, matches, parentOf, refOf } from "../../page/kit";
import type { Pair, SidedBox } from "../../wire.gen";
import { isWithin, type Scope } from "../a11y/scope";
import { isClear } from "../a11y/sight";
import { ARROWS, keyed, ownTexts } from "./arabic";

const MAX_BOXES = 5000;
const MAX_ICON = 64;
const POINTS_SIDEWAYS =
  /(arrow|chevron|caret|angle|navigate)[-_ ]?(left|right|back|forward|next|prev|before)|(left|right|back|forward|next|prev)[-_ ]?(arrow|chevron)/i;

export function boxesIn(scope: Scope): { boxes: SidedBox[]; cut: boolean } {
  const boxes: SidedBox[] = [];
  const drawn = [...keyed()].map(([element]) => element).filter((element) => paints(element) && canBeSeen(element));
  const seen = new Set(drawn.flatMap(lineage));
  for (const [element, key] of keyed()) {
    if (!isVisible(element) || !isWithin(scope, element)) continue;
    if (boxes.length === MAX_BOXES) return { boxes, cut: true };
    boxes.push({ ...measure(element, key), unseen: !seen.has(element) });
  }
  return { boxes, cut: false };
}

function paints(element: Element): boolean {
  if (ownTexts(element).length || matches(element, "img, svg, video, canvas, iframe, input, select, textarea"))
    return true;
  const { backgroundColor, backgroundImage, borderWidth, boxShadow } = getComputedStyle(element);
  if (!isClear(backgroundColor) || backgroundImage !== "none" || borderWidth !== "0px" || boxShadow !== "none")
    return true;
  const generates = (pseudo: string) => {
    const style = getComputedStyle(element, pseudo);
    return (
      style.content !== "none" &&
      (style.content !== '""' || !isClear(style.backgroundColor) || style.borderWidth !== "0px")
    );
  };
  return generates("::before") || generates("::after") || POINTS_SIDEWAYS.test(element.getAttribute("class") ?? "");
}

/** A transparent input that lies over a switch, or text for screen readers, is no loss if it is cut off. */
function clippedOf(element: Element, box: DOMRect): number {
  const beyond = element.scrollWidth - element.clientWidth;
  if (beyond <= 0 || ownTexts(element).length) return beyond;
  const isCut = (inner: Element) => {
    const { left, right, width } = inner.getBoundingClientRect();
    const sticksOut = left < box.left - 1 || right > box.right + 1 || inner.scrollWidth > box.width;
    return sticksOut && width > 1 && inner.checkVisibility({ opacityProperty: true }) && paints(inner);
  };
  return allInside(element).some(isCut) ? beyond : 0;
}

function measure(element: Element, key: string): SidedBox {
  const style = getComputedStyle(element);
  const box = element.getBoundingClientRect();
  const isInline = style.display === "inline" && !matches(element, "img, svg, video, canvas, iframe");
  const within = containerOf(element, style);
  const [texts, screen] = [ownTexts(element), viewport()];
  const isFlexRow = style.display.endsWith("flex") && style.flexDirection.startsWith("row");
  const gaps = { left: box.left - within.left, right: within.right - box.right };
  return {
    key,
    parent: key.slice(0, Math.max(0, key.lastIndexOf("/"))),
    ref: refOf(element),
    rtl: style.direction === "rtl",
    gaps: isInline ? undefined : gaps,
    outside: { left: Math.max(0, screen.left - box.left), right: Math.max(0, box.right - screen.right) },
    padding: sides(style, "padding-*"),
    margin: sides(style, "margin-*"),
    border: sides(style, "border-*-width"),
    alignsLeft: style.textAlign.endsWith("left"),
    hasText: texts.length > 0,
    slack: slackOf(element, isInline, texts),
    row: isFlexRow && element.childElementCount > 1 ? style.flexDirection : undefined,
    arrow: arrowOf(element, box, texts),
    clipped: style.overflowX === "visible" ? 0 : clippedOf(element, box),
  };
}

function sides(style: CSSStyleDeclaration, property: string): Pair {
  const on = (side: string) => Number.parseFloat(style.getPropertyValue(property.replace("*", side))) || 0;
  return { left: on("left"), right: on("right") };
}

function viewport(): Pair {
  return { left: 0, right: document.documentElement.clientWidth };
}

/** The edges within which an element is laid out. They leave out the parent's padding, which is the parent's own fault. */
function containerOf(element: Element, { position }: CSSStyleDeclaration): Pair {
  const isPositioned = position === "absolute" || position === "fixed";
  let parent = isPositioned ? ((element as HTMLElement).offsetParent ?? undefined) : parentOf(element);
  while (parent && !isPositioned && /^(contents|inline)$/.test(getComputedStyle(parent).display))
    parent = parentOf(parent);
  const isPage = parent === document.body && getComputedStyle(document.body).position === "static";
  if (!parent || (isPositioned && isPage)) return viewport();
  const { left, right } = contentOf(parent);
  const padding = isPositioned ? sides(getComputedStyle(parent), "padding-*") : { left: 0, right: 0 };
  return { left: left - padding.left, right: right + padding.right };
}

function contentOf(element: Element): Pair {
  const padding = sides(getComputedStyle(element), "padding-*");
  const left = element.getBoundingClientRect().left + element.clientLeft;
  return { left: left + padding.left, right: left + element.clientWidth - padding.right };
}

function slackOf(element: Element, isInline: boolean, texts: Text[]): number {
  if (isInline) return 0;
  // A field's text is in no node that could be measured.
  if (matches(element, "textarea, input:is([type=text], [type=search], :not([type]))")) return element.clientWidth / 2;
  const hasInline = [...element.children].some((child) => getComputedStyle(child).display.startsWith("inline"));
  // text-align does not place the items of a flex row or a grid.
  if ((!texts.length && !hasInline) || /flex|grid/.test(getComputedStyle(element).display)) return 0;
  const range = new Range();
  range.selectNodeContents(element);
  // The last line's last piece is its leftmost, so the whole line is measured.
  const pieces = [...range.getClientRects()];
  const line = pieces.filter(({ bottom }) => bottom > (pieces.at(-1)?.top ?? 0));
  return line.length ? contentOf(element).right - Math.max(...line.map(({ right }) => right)) : 0;
}

/** All that decides which way an arrow points. If none of it differs between the directions, neither does the arrow. */
function arrowOf(element: Element, box: DOMRect, texts: Text[]): string | undefined {
  const pseudos = ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo));
  const written = [...texts.map(({ data }) => data), ...pseudos.map(({ content }) => content)].join("");
  const names = ["class", "data-testid", "data-icon", "src"].map((name) => element.getAttribute(name)?.slice(0, 200));
  const name = [...names, element.querySelector(":scope > use")?.getAttribute("href"), written].join(" ");
  const isIcon = box.width <= MAX_ICON && box.height <= MAX_ICON && POINTS_SIDEWAYS.test(name);
  if (!isIcon && !written.match(ARROWS)) return undefined;
  const around = [element, parentOf(element), parentOf(parentOf(element) ?? element), element.firstElementChild];
  const styles = [...around.flatMap((at) => (at ? getComputedStyle(at) : [])), ...pseudos];
  if (styles.filter(isQuarterTurned).length % 2) return undefined;
  const drawing = styles.map((style) => [
    style.transform.split(",")[0],
    style.scale,
    style.rotate,
    style.backgroundImage,
  ]);
  return [isIcon ? name + element.innerHTML.slice(0, 300) : written.match(ARROWS), ...drawing].join("|").slice(0, 2000);
}

/** An open section's chevron is named for the right, and turned to point down. */
function isQuarterTurned({ transform, rotate }: CSSStyleDeclaration): boolean {
  const { a, b } = new DOMMatrix(transform).rotate(Number.parseFloat(rotate) || 0);
  return Math.abs(a) < Math.abs(b) / 10;
}
