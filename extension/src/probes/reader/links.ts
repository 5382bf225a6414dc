// A link's address, and words for a link that shows none, such as an icon.

import { guessName, nameOf } from "../../page/kit";
import { ADDED, wordsIn } from "./wordless";

/** The attribute that holds those words. They are not the page's text, so only Markdown gives them. */
const LABEL = "data-offstage-label";

export function copyAddress({ href }: HTMLAnchorElement | HTMLAreaElement, copy: HTMLElement): void {
  if (/^(https?|mailto|tel):/.test(href)) copy.setAttribute("href", href);
}

/** The copy must be complete. A link that is hidden, or that only marks a place in the page, stops being one. */
export function noteWordlessLink(copy: HTMLElement, link: HTMLAnchorElement, isShown: boolean): void {
  if (!copy.matches("a[href]") || wordsIn(copy)) return;
  const isWithinPage = link.href.includes("#") && link.href.split("#")[0] === location.href.split("#")[0];
  // An application's routes may be fragments too.
  if (!isShown || (isWithinPage && !/^#[/!]/.test(link.hash))) copy.removeAttribute("href");
  else copy.setAttribute(LABEL, nameOf(link, "link") || guessName(link) || "link");
}

export function labelWordlessLinks(copy: HTMLElement): void {
  for (const link of copy.querySelectorAll(`[${LABEL}]`)) {
    const label = ` ${link.getAttribute(LABEL)} `;
    link.replaceChildren(label);
    // A cell without words ends with the names of its icons, and this one now has its own place.
    const added = link.closest("td, th")?.querySelector(`:scope > [${ADDED}]`);
    if (added) added.textContent = `${added.textContent} `.replace(label, " ");
  }
}
