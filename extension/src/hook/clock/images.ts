// Chrome starts lazy images, and decodes an image for img.decode(), while it draws a frame. In a hidden tab a page would
// wait for either for ever.

import { wrap } from "../patch";
import { knownRoots } from "../roots";
import { jobs, now } from "./loop";
import { PRIORITY } from "./scheduler";

/** Chrome loads a lazy image once it is this near to the viewport. */
const LAZY_MARGIN_PX = 1250;
/** The share of the page's time that may go on measuring lazy images, of which it can have thousands. */
const SEARCH_SHARE = 0.1;

// Taken now, before the page or the hook itself replaces it.
const { addEventListener } = EventTarget.prototype;

/** The sources that each lazy image had when it was started. */
const started = new WeakMap<HTMLImageElement, string>();
let isSearchScheduled = false;
let restsUntil = 0;

/** With nothing to draw, an image that has loaded is as decoded as the page needs it. */
export function installImages(): void {
  wrap(HTMLImageElement.prototype, "decode", (native, args, image) => {
    const decoding = native(...args) as Promise<void>;
    if (!document.hidden) return decoding;
    return new Promise<void>((resolve, reject) => {
      const settled = new AbortController();
      const job = { due: now(), priority: PRIORITY["user-visible"], run: () => resolve() };
      const onLoad = () => jobs.add(job);
      decoding.then(resolve, reject).finally(() => {
        settled.abort();
        jobs.remove(job);
      });
      if (image.complete && image.naturalWidth) onLoad();
      else addEventListener.call(image, "load", onLoad, { once: true, signal: settled.signal });
    });
  });
}

/** Asks for a search for the lazy images that have come near the viewport. */
export function requestLazyImages(): void {
  if (isSearchScheduled || document.readyState === "loading") return;
  isSearchScheduled = true;
  jobs.add({ due: Math.max(now(), restsUntil), priority: PRIORITY["user-visible"], run: searchAndRest });
}

function searchAndRest(): void {
  isSearchScheduled = false;
  const began = now();
  startLazyImages();
  restsUntil = began + (now() - began) / SEARCH_SHARE;
}

function startLazyImages(): void {
  const [width, height] = [innerWidth, innerHeight];
  const isNearViewport = (image: HTMLImageElement) => {
    const { left, top, right, bottom } = image.getBoundingClientRect();
    return Math.max(-right, -bottom, left - width, top - height) <= LAZY_MARGIN_PX && image.checkVisibility();
  };
  const due = knownRoots()
    .flatMap((root) => [...root.querySelectorAll<HTMLImageElement>('img[loading="lazy" i]')])
    .filter((image) => !image.complete && isNearViewport(image) && started.get(image) !== sourcesOf(image));
  for (const image of due) {
    started.set(image, sourcesOf(image));
    // Nothing else starts the load, and it goes on when the attribute is put back.
    image.loading = "eager";
    image.loading = "lazy";
  }
}

function sourcesOf({ src, srcset }: HTMLImageElement): string {
  return `${src} ${srcset}`;
}
