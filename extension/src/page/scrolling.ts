// Scrolling of our own, which the page clock must know of in order to send the page its events.

import { own } from "../common/members";
import { askHookAbout } from "./hook";

/** Runs work, which may scroll any of the elements. Answers whether one of them moved. */
export function scrollAmong(elements: Element[], work: () => void): boolean {
  const scrollers = elements.filter(
    (element) =>
      own(element).scrollHeight > own(element).clientHeight || own(element).scrollWidth > own(element).clientWidth,
  );
  const positions = () =>
    scrollers
      .map(own)
      .map(({ scrollLeft, scrollTop }) => `${scrollLeft},${scrollTop}`)
      .join();
  const before = positions();
  if (document.hidden) for (const scroller of scrollers) askHookAbout(scroller, "trackScrolling");
  work();
  return positions() !== before;
}
