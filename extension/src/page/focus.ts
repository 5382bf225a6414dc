// Moving the focus as a click or the Tab key would.

import { own } from "../common/members";
import { childrenOf, focused, lineage, matches, shadowOf } from "./dom";
import { announceFocus } from "./focusEvents";
import { isEditor } from "./roles";
import { scrollAmong } from "./scrolling";

export function moveFocus(element: Element | undefined, preventScroll = true): void {
  announceFocus();
  if (element)
    scrollAmong(preventScroll ? [] : lineage(element), () => own(element as HTMLElement).focus({ preventScroll }));
  else (focused() as HTMLElement | undefined)?.blur();
  announceFocus();
}

export function focusOnPress(target: Element): void {
  moveFocus(lineage(target).find(isFocusable));
}

/** https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation */
export function pressTab(backwards: boolean): void {
  const current = focused();
  const all = inOrder(document.querySelector(":modal") ?? document.documentElement);
  const stops = all.filter((element) => element === current || isTabStop(element));
  const rank = (element: Element) =>
    own(element as HTMLElement).tabIndex > 0 ? own(element as HTMLElement).tabIndex : 32768;
  stops.sort((a, b) => rank(a) - rank(b));
  if (backwards) stops.reverse();
  const from = current === document.body ? -1 : stops.indexOf(current as Element);
  const next = stops[from + 1] ?? stops.find((stop) => stop !== document.body);
  moveFocus(next, false);
  if (next instanceof HTMLInputElement) next.select();
}

function isFocusable(element: Element): boolean {
  if (matches(element, ":disabled") || (element.localName === "a" && !matches(element, "[href], [tabindex]")))
    return false;
  const { tabIndex = -1 } = own(element) as Partial<HTMLElement>;
  return (
    tabIndex >= 0 || own(element).hasAttribute("tabindex") || isEditor(element) || !!shadowOf(element)?.delegatesFocus
  );
}

function isTabStop(element: Element): boolean {
  if (!isFocusable(element) || matches(element, '[tabindex^="-"]') || shadowOf(element)?.delegatesFocus) return false;
  if (own(element).closest("[inert]") || !own(element).checkVisibility({ visibilityProperty: true })) return false;
  if (!(element instanceof HTMLInputElement) || element.type !== "radio") return true;
  const group = radioGroup(element);
  return element === (group.find((radio) => radio.checked) ?? group[0]);
}

export function radioGroup(radio: HTMLInputElement): HTMLInputElement[] {
  if (!radio.name) return [radio];
  const radios = (radio.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>("input[type=radio]:enabled");
  return [...radios].filter((other) => other.name === radio.name && other.form === radio.form);
}

function inOrder(element: Element, into: Element[] = []): Element[] {
  into.push(element);
  for (const child of childrenOf(element)) if (child instanceof Element) inOrder(child, into);
  return into;
}
