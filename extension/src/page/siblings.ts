// The children of one node of a snapshot, with the text between them joined into lines.

import type { TreeNode } from "../wire.gen";
import { squash } from "./dom";
import { withoutGlyphs } from "./generated";
import { refOf } from "./refs";
import { Seams, struck } from "./seams";
import { newNode } from "./treeNodes";

const NONE: TreeNode[] = [];

export class Siblings {
  nodes: TreeNode[] = NONE;
  private text = "";
  private owner?: Element;
  private readonly seams = new Seams();

  constructor(private readonly withRefs = false) {}

  addText(text: string, parent: Element, isStruck: boolean): void {
    if (this.withRefs && text.trim()) this.owner ??= parent;
    const added = this.seams.before(text, parent) + (isStruck ? struck(text) : text);
    const goesOn = isStruck && added.startsWith("~~") && this.text.endsWith("~~");
    this.text = goesOn ? this.text.slice(0, -2) + added.slice(2) : this.text + added;
  }

  breakWord(): void {
    if (this.text) this.text += " ";
    this.seams.break();
  }

  breakLine(): this {
    if (!this.text) return this;
    const trimmed = this.text.trim();
    const name = trimmed && squash(withoutGlyphs(trimmed));
    if (name) this.append(newNode("text", name, this.owner && refOf(this.owner)));
    this.text = "";
    this.owner = undefined;
    this.seams.break();
    return this;
  }

  add(nodes: TreeNode[]): void {
    this.breakLine();
    for (let i = 0; i < nodes.length; i++) this.append(nodes[i] as TreeNode);
  }

  /** Most elements have one child, and pushing to an empty array would make room for seventeen. */
  private append(node: TreeNode): void {
    if (this.nodes === NONE) this.nodes = [node];
    else this.nodes.push(node);
  }
}
