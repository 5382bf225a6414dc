import { own } from "../common/members";

// Pieces that every synthetic event is made of.

export const ALT = 1;
export const CTRL = 2;
export const META = 4;
export const SHIFT = 8;

export const BUBBLING = { bubbles: true, cancelable: true, composed: true } as const;

export function modifierInit(modifiers = 0): EventModifierInit {
  return {
    altKey: !!(modifiers & ALT),
    ctrlKey: !!(modifiers & CTRL),
    metaKey: !!(modifiers & META),
    shiftKey: !!(modifiers & SHIFT),
    view: window,
  };
}

/**
 * Dispatches an event and lets the page's microtasks run, as they do after a real one: frameworks render in them,
 * and the next event must meet the result. Answers whether the default may go ahead.
 */
export async function fire(target: EventTarget, event: Event): Promise<boolean> {
  const isAllowed = own(target).dispatchEvent(event);
  for (let turn = 0; turn < 4; turn++) await undefined;
  return isAllowed;
}
