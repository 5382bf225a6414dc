// The prefixed names of animation events, which older libraries prefer, and under which Chrome files the attribute
// ontransitionend. Chrome calls such a listener only for a trusted event, and only on a target that has none of the
// standard type. https://dom.spec.whatwg.org/#concept-event-listener-invoke

const LEGACY_TYPES = new Map([
  ["transitionend", "webkitTransitionEnd"],
  ["animationstart", "webkitAnimationStart"],
  ["animationiteration", "webkitAnimationIteration"],
  ["animationend", "webkitAnimationEnd"],
]);
const TYPES = new Set([...LEGACY_TYPES].flat());

// Taken now, before the page or the hook itself replaces them.
const { addEventListener, dispatchEvent } = EventTarget.prototype;

const listened = new WeakMap<EventTarget, Set<string>>();

export function isAnimationEvent(type: string): boolean {
  return TYPES.has(type);
}

export function noteAnimationListener(target: EventTarget, type: string): void {
  listened.set(target, (listened.get(target) ?? new Set<string>()).add(type));
}

export function listensTo(target: EventTarget, type: string): boolean {
  return !!listened.get(target)?.has(type) || !!Reflect.get(target, `on${type.toLowerCase()}`);
}

/** Until the signal aborts, the event also reaches the legacy listeners on its way up from the target. */
export function forwardToLegacyListeners(target: EventTarget, event: Event, signal: AbortSignal): void {
  const type = LEGACY_TYPES.get(event.type);
  if (!type) return;
  for (let node = target as Node | null; node; node = node.parentNode) {
    if (listensTo(node, type) && !listensTo(node, event.type))
      addEventListener.call(node, event.type, dispatchEvent.bind(node, renamed(event, type, target)), { signal });
  }
}

function renamed(event: Event, type: string, target: EventTarget): Event {
  const { propertyName, animationName, elapsedTime, pseudoElement } = event as TransitionEvent & AnimationEvent;
  const copy =
    event instanceof TransitionEvent
      ? new TransitionEvent(type, { propertyName, elapsedTime, pseudoElement })
      : new AnimationEvent(type, { animationName, elapsedTime, pseudoElement });
  return Object.defineProperty(copy, "target", { value: target });
}
