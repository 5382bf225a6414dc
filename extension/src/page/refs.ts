// A ref belongs to one element for as long as that lives, and to nothing else afterwards.

import { Fault } from "../common/fault";
import { own } from "../common/members";

/** The worker carries the count from one document to the next. */
export const numbering = { next: 1 };

const refs = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
let sweepAt = 10_000;

export function refOf(element: Element): number {
  let ref = refs.get(element);
  if (ref === undefined) {
    ref = numbering.next++;
    refs.set(element, ref);
    elements.set(ref, new WeakRef(element));
    if (elements.size > sweepAt) sweep();
  }
  return ref;
}

/** Unlike refOf, it gives none to an element that has had none. */
export function knownRefOf(element: Element): number | undefined {
  return refs.get(element);
}

export function stillThere(ref: number): Element | undefined {
  const element = elements.get(ref)?.deref();
  return element?.isConnected && own(element).ownerDocument === document ? element : undefined;
}

export function elementOf(ref: number): Element {
  const element = stillThere(ref);
  if (element) return element;
  const cause = ref < numbering.next ? "the element is no longer in the page" : "no element has had that ref";
  throw new Fault("STALE_REF", `${cause}. Take a new snapshot and use a ref from it.`);
}

function sweep(): void {
  for (const [ref, element] of elements) if (!element.deref()) elements.delete(ref);
  sweepAt = Math.max(sweepAt, 2 * elements.size);
}
