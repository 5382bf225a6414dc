// What looks as if it could be clicked. Native fields are left out: the browser makes those work.

import { allElements, boxOf, describe, isVisible, lineage, matches, parentOf, roleOf } from "../../page/kit";
import type { AuditScope, Clickable, Clickables } from "../../wire.gen";
import { framesIn, isWithin, resolvePart } from "../a11y/scope";

const PRESSED = /^(button|link|tab|menuitem\w*|switch|checkbox|radio|option|treeitem|combobox)$/;
const NATIVE =
  "select, option, textarea, label, summary, video, audio, iframe, [contenteditable], input:not([type=button], [type=submit], [type=reset], [type=image])";
const CURRENT = "[aria-selected=true], [role$=radio][aria-checked=true], [aria-current]:not([aria-current=false])";

export function findClickables(asked: AuditScope): Clickables {
  const scope = resolvePart(asked);
  const shown = [...allElements()].filter((element) => isWithin({ ...scope, exclude: [] }, element) && isSeen(element));
  const declared = new Set(shown.filter((element) => matches(element, NATIVE) || isControl(element)));
  const holders = new Set([...declared].flatMap(lineage));
  // The cursor is inherited, so a card is one control, and a wrapper around a real one is none.
  const isBare = (element: Element) =>
    hasPointer(element) &&
    !hasPointer(parentOf(element)) &&
    !holders.has(element) &&
    !lineage(element).some((at) => declared.has(at));
  const twins = new Map<string, number>();
  const items = shown
    .filter((element) => (declared.has(element) ? !matches(element, `${NATIVE}, :disabled`) : isBare(element)))
    .map((element): Clickable => {
      const described = describe(element);
      // Digits are left out, since a counter or a clock in a name differs from load to load.
      const kind = `${element.localName} ${described.role} ${described.name?.replace(/\d+/g, "")}`;
      twins.set(kind, (twins.get(kind) ?? 0) + 1);
      return {
        element: described,
        key: `${kind} ${twins.get(kind)}`,
        href: element.getAttribute("href") ?? undefined,
        goes: destinationOf(element),
        bare: !declared.has(element),
        download: matches(element, "a[download]"),
        current: matches(element, CURRENT),
        ariaDisabled: described.disabled,
        excluded: !isWithin(scope, element),
      };
    });
  return { items, frames: framesIn(scope), hasCanvas: [...document.querySelectorAll("canvas")].some(isVisible) };
}

function isControl(element: Element): boolean {
  if (PRESSED.test(roleOf(element))) return !isChip(element);
  // A handler on a wrapper without a pointer cursor is there for the controls in it.
  const delegates = () => !hasPointer(element) && !!element.querySelector("a, button, input, [role=button]");
  return matches(element, "[onclick]:not(body)") && !delegates();
}

/** A chip is a button to the keyboard. To the pointer, only the icon in it is one. */
function isChip(element: Element): boolean {
  return (
    matches(element, "[role=button]:not(button)") && !hasPointer(element) && [...element.children].some(hasPointer)
  );
}

function hasPointer(element: Element | undefined): boolean {
  return !!element && getComputedStyle(element).cursor === "pointer";
}

/** A skip link that waits off the page for the focus is not for the pointer. */
function isSeen(element: Element): boolean {
  const { right, bottom, width, height } = boxOf(element);
  const isOnPage = width > 1 && height > 1 && right + scrollX > 0 && bottom + scrollY > 0;
  return isOnPage && isVisible(element) && !element.closest("[inert]");
}

function destinationOf(element: Element): string | undefined {
  const { form, type } = element as Partial<HTMLInputElement>;
  const action = element.getAttribute("formaction") ?? form?.getAttribute("action") ?? "";
  const written = form && (type === "submit" || type === "image") ? action : element.getAttribute("href");
  return written === null ? undefined : URL.parse(written, document.baseURI)?.href;
}
