import type { View } from "../wire.gen";
import { finishAnimations } from "./animations";
import { pageScroller } from "./clipping";
import { selectKnown } from "./dom";
import { frameOf } from "./frames";
import { nextDrawnFrame } from "./tasks";

export function view(): View {
  const root = pageScroller();
  return {
    viewport: { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight },
    width: root?.scrollWidth ?? 0,
    height: root?.scrollHeight ?? 0,
    scale: devicePixelRatio * (visualViewport?.scale ?? 1),
    corner: { x: visualViewport?.offsetLeft ?? 0, y: visualViewport?.offsetTop ?? 0 },
  };
}

export async function readView(atRest: boolean): Promise<View> {
  if (atRest) await finishAnimations();
  return {
    ...view(),
    drawn: !document.hidden,
    frames: selectKnown("iframe, frame")
      .filter((iframe) => isInView(iframe) && iframe.clientWidth * iframe.clientHeight > 1)
      .map((iframe) => frameOf(iframe) ?? 0),
    loading: selectKnown("img").filter((image) => !(image as HTMLImageElement).complete && isInView(image)).length,
  };
}

/** A frame's callbacks run before it is drawn, so only the start of the next one shows that it was. */
export async function readDrawnView(): Promise<View> {
  const drawn = (await nextDrawnFrame()) && (await nextDrawnFrame());
  return { ...(await readView(false)), drawn };
}

export async function readViewAtRest(): Promise<View> {
  await finishAnimations();
  return readDrawnView();
}

/** An image that has not loaded may have no size yet, so touching the viewport is enough. */
function isInView(element: Element): boolean {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return right >= 0 && bottom >= 0 && left <= innerWidth && top <= innerHeight && element.checkVisibility();
}
