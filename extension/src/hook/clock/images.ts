// Chrome decodes an image for img.decode() while it draws a frame, so in a hidden tab that promise would never settle.
// With nothing to draw, an image that has loaded is as ready as the page needs it.

import { wrap } from "../patch";
import { jobs, now } from "./loop";
import { PRIORITY } from "./scheduler";

// Taken now, before the page or the hook itself replaces it.
const { addEventListener } = EventTarget.prototype;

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
