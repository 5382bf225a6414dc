// The shadow roots that the page has attached since the hook came, open or closed.

import { channel } from "./context";
import { wrap } from "./patch";

const attached = new Set<WeakRef<ShadowRoot>>();

export function installRoots(): void {
  wrap(Element.prototype, "attachShadow", (native, args) => {
    channel.send("shadowed", null);
    const root = native(...args) as ShadowRoot;
    attached.add(new WeakRef(root));
    return root;
  });
}

/** The document, and those roots that are in it. */
export function knownRoots(): (Document | ShadowRoot)[] {
  return [document, ...living(attached).filter((root) => root.isConnected)];
}

/** Returns what the references still point to, and deletes the others. */
export function living<T extends WeakKey>(references: Set<WeakRef<T>>): T[] {
  const all: T[] = [];
  for (const reference of references) {
    const target = reference.deref();
    if (target) all.push(target);
    else references.delete(reference);
  }
  return all;
}

/** The parent in the tree as it is drawn. The slots of a closed shadow root are passed over. */
export function parentOf(element: Element): Element | undefined {
  const parent = element.assignedSlot ?? element.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : undefined;
}
