// A virtual list keeps only the rows near its view in the page. It is scrolled through, and then put back.

import {
  askHook,
  boxOf,
  drain,
  lineage,
  nextFrame,
  pageScroller,
  pollEachFrame,
  scrollAmong,
  styleOf,
  viewportBox,
} from "../../page/kit";

const MAX_ROWS = 20_000;
const MAX_MS = 20_000;
/** How long the rows of one view may take to load. */
const LOADING_MS = 3000;
/** A list whose rows leave this much of its height empty has more than it shows. */
const GAP_PX = 100;

export interface Gatherer {
  readonly size: number;
  /** The rows that are in the page now. */
  items(): Element[];
  lacksColumns(): boolean;
  /** placeOf tells a row from the others wherever the list is scrolled to. */
  collect(placeOf?: (row: Element) => number): void;
}

/** Returns why not every row was read, if so. */
export async function scrollThrough(list: Element, gatherer: Gatherer): Promise<string | undefined> {
  const around = lineage(gatherer.items().at(-1) ?? list).slice(1);
  const scroller = around.find((at) => extentOf(at).down > 1 && isScroller(at)) ?? pageScroller();
  const sideScroller = sideScrollerIn(list, around);
  const isVirtual = hasGap(list, scroller, gatherer.items());
  const [top, left] = [scroller.scrollTop, sideScroller?.scrollLeft ?? 0];
  const originOf = () => (scroller === document.scrollingElement ? 0 : boxOf(scroller).top) - scroller.scrollTop;
  const placeOf = (row: Element) => Math.round(boxOf(row).top - originOf());
  const collect = () => gatherer.collect(isVirtual ? placeOf : undefined);
  collect();
  const isWide = !!sideScroller && gatherer.lacksColumns();
  if (!isVirtual && !isWide) return undefined;

  const giveUpAt = performance.now() + MAX_MS;
  try {
    for (let y = 0; ; ) {
      if (isVirtual) await scrollTo(scroller, { top: y });
      // A list may wait for the scrolling to end before it asks for its rows.
      if (!isViewFilled(scroller, gatherer.items())) await pollEachFrame(() => isAtRest(true), LOADING_MS);
      for (
        let x = 0;
        isWide && x < extentOf(sideScroller).across + sideScroller.clientWidth;
        x += sideScroller.clientWidth
      ) {
        await scrollTo(sideScroller, { left: styleOf(sideScroller).direction === "rtl" ? -x : x });
        collect();
      }
      if (!isWide) collect();
      if (!isVirtual || scroller.scrollTop >= extentOf(scroller).down - 1) return undefined;
      if (scroller.scrollTop < Math.min(y, extentOf(scroller).down) - 1) return "it would not scroll any further";
      if (gatherer.size >= MAX_ROWS) return `reading stops at ${MAX_ROWS} rows`;
      if (performance.now() > giveUpAt) return `scrolling through it stops after ${MAX_MS / 1000} s`;
      y = nextTop(scroller, gatherer.items(), originOf());
    }
  } finally {
    if (sideScroller) await scrollTo(sideScroller, { left });
    await scrollTo(scroller, { top });
  }
}

/** A list draws some rows beyond its view, so the next view begins at the last one drawn. */
function nextTop(scroller: Element, rows: Element[], origin: number): number {
  const lastDrawn = Math.max(...rows.map((row) => boxOf(row).top)) - origin;
  const { scrollTop, clientHeight } = scroller;
  return Math.min(Math.max(lastDrawn - clientHeight / 4, scrollTop + clientHeight / 2), scrollTop + 4 * clientHeight);
}

function hasGap(list: Element, scroller: Element, rows: Element[]): boolean {
  if (!rows.length || extentOf(scroller).down <= 1) return false;
  const boxes = rows
    .filter((row) => row.textContent.trim())
    .map(boxOf)
    .sort((a, b) => a.top - b.top);
  const holder = rows.at(-1)?.parentElement ?? list;
  const isOwnScroller = scroller === holder || list.contains(scroller) || scroller.childElementCount === 1;
  const height = isOwnScroller ? scroller.scrollHeight : Math.max(boxOf(list).height, boxOf(holder).height);
  const drawn = (boxes.at(-1)?.bottom ?? 0) - (boxes[0]?.top ?? 0);
  return height - drawn > GAP_PX || Number(list.ariaRowCount) > rows.length;
}

/** A grid may scroll sideways by a bar of its own, apart from its rows. */
function sideScrollerIn(list: Element, around: Element[]): Element | undefined {
  const scrolls = (at: Element) => extentOf(at).across > 1 && /auto|scroll/.test(styleOf(at).overflowX);
  return around.find(scrolls) ?? [...list.children].find(scrolls);
}

function isScroller(element: Element): boolean {
  return element !== document.body && element !== document.documentElement && styleOf(element).overflowY !== "visible";
}

function extentOf({ scrollHeight, clientHeight, scrollWidth, clientWidth }: Element): { down: number; across: number } {
  return { down: scrollHeight - clientHeight, across: scrollWidth - clientWidth };
}

/** Resolves once the page has drawn, and loaded, what the scrolling calls for. */
async function scrollTo(scroller: Element, to: ScrollToOptions): Promise<void> {
  askHook("watch", undefined);
  const hasMoved = scrollAmong([scroller], () => scroller.scrollTo({ ...to, behavior: "instant" }));
  if (!hasMoved) return;
  await nextFrame();
  await drain();
  await pollEachFrame(() => isAtRest(false), LOADING_MS);
  await drain();
}

function isAtRest(withTimers: boolean): boolean {
  const { requests, frames, transactions, timers } = askHook("work", {}) ?? {};
  return !requests && !frames && !transactions && !(withTimers && timers);
}

/** Rows that are still loading are missing, blank, or all say the same. */
function isViewFilled(scroller: Element, rows: Element[]): boolean {
  const { top, bottom } = scroller === document.scrollingElement ? viewportBox() : boxOf(scroller);
  const texts = rows
    .filter((row) => boxOf(row).bottom > top && boxOf(row).top < bottom)
    .map((row) => row.textContent.trim());
  const reach = Math.max(...rows.map((row) => boxOf(row).bottom));
  const isAtEnd = scroller.scrollTop >= extentOf(scroller).down - 1;
  return (reach >= bottom || isAtEnd) && texts.every(Boolean) && texts.at(-1) !== texts.at(-2);
}
