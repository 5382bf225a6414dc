// Nuxt is served by Vite, but its page for an error has no client of Vite's.

import { type Adapter, brokenBy, hasGlobal, isServerErrorPage } from "./adapter";
import { vite } from "./vite";

const ERROR_PAGE = "body > [data-my-bad-root]";

export const nuxt: Adapter = {
  name: "Nuxt",
  isPresent: () => !!document.querySelector(ERROR_PAGE) || (vite.isPresent() && hasGlobal("__NUXT")),
  isStarting: () => !document.querySelector(ERROR_PAGE) && !!vite.isStarting?.(),

  shownError() {
    const page = isServerErrorPage() ? document.querySelector(ERROR_PAGE) : null;
    const message = page?.querySelector("[data-message]")?.textContent;
    if (!message) return undefined;
    const { file, line, column } = page?.querySelector<HTMLElement>("[data-loc][data-file]")?.dataset ?? {};
    return brokenBy(message, file && [file, line, column].filter(Boolean).join(":"));
  },
};
