// Notes what changes in the page, by kind and place. What a press does to the control's own looks is no change: every
// button of a component library ripples, the dead ones too.

import { askHook, contains, elementAt, elementOf, focused, knownRoots, lineage, selectKnown } from "../../page/kit";
import type { Change, Channel } from "../../wire.gen";

const MAX_CHANGES = 500;
const EVENTS = ["submit", "reset", "invalid", "beforetoggle", "close", "play", "pause", "fullscreenchange"];
const DECORATION = /ripple|wave|state-layer|focus|hover|touch/i;

let read: (() => Change[]) | undefined;
let noting: AbortController | undefined;

export function readChanges(): Change[] {
  // A document that was never begun on has replaced the one that was.
  return read?.() ?? [{ channel: "address", where: location.href, direct: true }];
}

export function beginChanges(ref: number): undefined {
  noting?.abort();
  noting = new AbortController();
  const options = { capture: true, signal: noting.signal };
  const subject = ref ? elementOf(ref) : undefined;
  const changes = new Map<string, Change>();
  const before = { address: location.href, focus: focused(), values: values(), stored: stored(), top: scrollY };
  /** The subject's attributes as they were. One that is back to that by the end only showed the press. */
  const attributes = new Map<string, { element: Element; name: string; was: string | null }>();
  let click: MouseEvent | undefined;
  let direct = false;

  const note = (channel: Channel, where: string) => {
    const key = `${channel} ${where}`;
    if (changes.size < MAX_CHANGES && !changes.get(key)?.direct) changes.set(key, { channel, where, direct });
  };
  const mutated = ({ type, target, attributeName: name, oldValue, addedNodes, removedNodes }: MutationRecord) => {
    const element = target instanceof Element ? target : (target.parentElement ?? document.documentElement);
    // Nobody sees an element that has left the page, and its leaving is noted at its parent.
    if (name && !element.isConnected) return;
    const isOwn = !!subject && contains(subject, element);
    const moved = [...addedNodes, ...removedNodes];
    const where = `${placeOf(element)} ${name ? `[${name}]` : type}`;
    const isInDecoration =
      isOwn && lineage(element).some((at) => at !== subject && contains(subject, at) && isDecoration(at));
    if (isInDecoration || (moved.length && moved.every((node) => (isOwn ? isDecoration(node) : isStyle(node))))) return;
    if (name && isOnlyDecorated(name, oldValue, element.getAttribute(name))) return;
    if (!name || !isOwn) note("content", where);
    else if (!attributes.has(where)) attributes.set(where, { element, name, was: oldValue });
  };
  const observer = new MutationObserver((records) => {
    if (!subject || !askHook("isBackground", undefined)) records.forEach(mutated);
  });
  noting.signal.addEventListener("abort", () => observer.disconnect());
  const scrolled = new Set<EventTarget | null>();
  const noteClick = (event: MouseEvent) => {
    click = event;
    direct = true;
    // This runs before any task of the page's that is waiting.
    scheduler.postTask(
      () => {
        direct = false;
      },
      { priority: "user-blocking" },
    );
  };
  if (subject) guard(subject, options, () => note("missed", ""));
  addEventListener("click", noteClick, options);
  for (const root of knownRoots()) {
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
    root.addEventListener("scroll", ({ target }) => click && scrolled.add(target), options);
    for (const type of EVENTS) root.addEventListener(type, () => note("event", type), options);
  }

  read = () => {
    const all = [...changes.values()];
    const add = (channel: Channel, where: string) => all.push({ channel, where });
    for (const [where, { element, name, was }] of attributes)
      if (!isOnlyDecorated(name, was, element.getAttribute(name))) add("content", where);
    for (const [field, value] of values())
      if ((before.values.get(field) ?? value) !== value) add("field", placeOf(field));
    const now = stored();
    for (const key of new Set([...now.keys(), ...before.stored.keys()]))
      if (now.get(key) !== before.stored.get(key)) add("storage", key);
    if (hasGoneSomewhere(before.address)) add("address", location.href);
    const isJump = location.href.endsWith("#") && !click?.defaultPrevented;
    if (scrollY !== before.top) add(isJump ? "jumped" : "scroll", "the page");
    for (const target of scrolled) if (target instanceof Element) add("scroll", placeOf(target));
    const focus = focused();
    if (focus && focus !== before.focus && subject && !contains(focus, subject) && !contains(subject, focus))
      add("focus", placeOf(focus));
    if (subject && askHook("work", {})?.reacted) add("sent", "");
    return all;
  };
}

/** If the page has shifted since it was aimed at, the press must not reach what is there now, which may be excluded. */
function guard(subject: Element, options: AddEventListenerOptions, missed: () => void): void {
  let hasMissed: boolean | undefined;
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"] as const) {
    addEventListener(
      type,
      (event) => {
        const line = lineage(elementAt(event));
        hasMissed ??= !line.some((at) => at === subject || (at as HTMLLabelElement).control === subject);
        if (!hasMissed) return;
        event.stopImmediatePropagation();
        event.preventDefault();
        missed();
      },
      options,
    );
  }
}

function isDecoration(node: Node): boolean {
  return node instanceof Element && !node.textContent.trim() && DECORATION.test(node.getAttribute("class") ?? "");
}

/** A library that writes its styles as it goes adds the ripple's at the first press. */
function isStyle(node: Node): boolean {
  return node instanceof HTMLStyleElement || node.parentNode instanceof HTMLStyleElement;
}

function isOnlyDecorated(name: string, was: string | null, now: string | null): boolean {
  // A toolbar moves its one tab stop to whichever control was pressed, even a disabled one.
  if (name !== "class") return was === now || name === "tabindex" || DECORATION.test(name);
  const tokens = (text: string | null) => new Set(text?.split(/\s+/));
  return [...tokens(was).symmetricDifference(tokens(now))].every((token) => !token || DECORATION.test(token));
}

/** A "#", or a fragment that names nothing, is all that a dead link leaves in the address. */
function hasGoneSomewhere(from: string): boolean {
  const withoutHash = (address: string) => address.split("#")[0];
  return (
    withoutHash(from) !== withoutHash(location.href) || (from !== location.href && !!document.querySelector(":target"))
  );
}

function placeOf(element: Element): string {
  const steps = lineage(element).slice(0, 4).reverse();
  return steps.map((at) => at.localName + (at.getAttribute("id") ? `#${at.getAttribute("id")}` : "")).join(" > ");
}

function values(): Map<Element, string> {
  const fields = selectKnown("input, select, textarea") as HTMLInputElement[];
  return new Map(fields.map((field) => [field, `${field.checked} ${field.value}`]));
}

function stored(): Map<string, string> {
  const cookies = document.cookie.split("; ").map((cookie): [string, string] => [cookie.split("=")[0] ?? "", cookie]);
  return new Map([...cookies, ...Object.entries<string>(sessionStorage), ...Object.entries<string>(localStorage)]);
}
