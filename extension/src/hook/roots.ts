// The shadow roots that the page has attached since the hook came, open or closed, and the open ones that are older or
// were declared in its HTML.

import { own } from "../common/members";
import { channel } from "./context";
import { wrap } from "./patch";

const attached = new Set<WeakRef<ShadowRoot>>();
let hasSearched = false;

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
  if (!hasSearched && document.readyState !== "loading") {
    hasSearched = true;
    addOpenRoots(document, new Set(living(attached)));
  }
  return [document, ...living(attached).filter((root) => root.isConnected)];
}

function addOpenRoots(parent: Document | ShadowRoot, known: Set<ShadowRoot>): void {
  const walker = document.createTreeWalker(parent, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const root = (walker.currentNode as Element).shadowRoot;
    if (!(root instanceof ShadowRoot)) continue;
    if (!known.has(root)) attached.add(new WeakRef(root));
    addOpenRoots(root, known);
  }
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
  const parent = own(element).assignedSlot ?? own(element).parentNode;
  // A page may observe an element of one of its frames, for which instanceof fails.
  if (parent?.nodeType === Node.DOCUMENT_FRAGMENT_NODE) return (parent as Partial<ShadowRoot>).host;
  return !parent || parent.nodeType === Node.DOCUMENT_NODE ? undefined : (parent as Element);
}
