import { own } from "../common/members";

const LABELABLE = new Set(["button", "input", "meter", "output", "progress", "select", "textarea"]);
const NONE: readonly HTMLLabelElement[] = [];
const labelIndex = new Map<Node, Map<Element, HTMLLabelElement[]>>();

/** element.labels searches the whole document each time, which is quadratic over a page of controls. */
export function labelsOf(element: Element, tag = own(element).localName): readonly HTMLLabelElement[] {
  if (!LABELABLE.has(tag) && !tag.includes("-")) return NONE;
  const root = element.getRootNode() as ParentNode;
  let index = labelIndex.get(root);
  if (!index) {
    index = Map.groupBy(root.querySelectorAll("label"), (label): Element => label.control ?? label);
    labelIndex.set(root, index);
    queueMicrotask(() => labelIndex.clear());
  }
  return index.get(element) ?? NONE;
}
