// The children of one node of a snapshot, with the text between them joined into lines.

import type { TreeNode } from "../wire.gen";
import { squash } from "./dom";
import { withoutGlyphs } from "./generated";
import { refOf } from "./refs";

export class Siblings {
  readonly nodes: TreeNode[] = [];
  private text = "";
  private owner?: Element;

  constructor(private readonly withRefs = false) {}

  addText(text: string, parent: Element): void {
    if (this.withRefs && text.trim()) this.owner ??= parent;
    this.text += text;
  }

  breakWord(): void {
    if (this.text) this.text += " ";
  }

  breakLine(): this {
    if (!this.text) return this;
    const trimmed = this.text.trim();
    const name = trimmed && squash(withoutGlyphs(trimmed));
    if (name) this.nodes.push({ role: "text", name, ref: this.owner && refOf(this.owner) });
    this.text = "";
    this.owner = undefined;
    return this;
  }

  add(nodes: TreeNode[]): void {
    this.breakLine();
    for (const node of nodes) this.nodes.push(node);
  }
}
