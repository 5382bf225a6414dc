// HTML drag and drop, which Chrome begins only for a real mouse. https://html.spec.whatwg.org/multipage/dnd.html#drag-and-drop-processing-model

import { own } from "../common/members";
import { lineage } from "./dom";
import { fire } from "./events";
import { askHook } from "./hook";

/** The effect that a drop has unless the page chooses another, for each effectAllowed. */
const DEFAULT_EFFECTS: Record<string, string> = {
  uninitialized: "copy",
  all: "copy",
  copyLink: "copy",
  copyMove: "move",
  linkMove: "move",
};

export class Drag {
  private current?: Element;
  private effectAllowed: string;
  /** What a drop on the element under the pointer would do. */
  private effect = "none";

  /** Without a source, the drag comes from outside the page, as a file does. */
  constructor(
    private readonly dataTransfer: DataTransfer,
    private readonly source?: Element,
  ) {
    this.effectAllowed = source ? "uninitialized" : "all";
  }

  /** Returns nothing if the element is not draggable, or the page refuses. */
  static async begin(pressed: Element, init: MouseEventInit): Promise<Drag | undefined> {
    const source = lineage(pressed).find((element) => element instanceof HTMLElement && own(element).draggable);
    if (!source) return undefined;
    const drag = new Drag(dataOf(source), source);
    const { isAllowed } = await drag.send(source, "dragstart", init);
    if (!isAllowed) drag.end();
    return isAllowed ? drag : undefined;
  }

  /** Whether the element under the pointer would take a drop. */
  get wouldDrop(): boolean {
    return this.effect !== "none";
  }

  async over(target: Element, init: MouseEventInit): Promise<void> {
    if (this.source) await this.send(this.source, "drag", init);
    const previous = this.current;
    const offered = DEFAULT_EFFECTS[this.effectAllowed] ?? this.effectAllowed;
    this.current = target;
    if (target !== previous) {
      await this.send(target, "dragenter", { ...init, relatedTarget: previous }, offered);
      if (previous) await this.send(previous, "dragleave", { ...init, relatedTarget: target });
    }
    const { isAllowed, dropEffect } = await this.send(target, "dragover", init, offered);
    const allowsAny = this.effectAllowed === "all" || this.effectAllowed === "uninitialized";
    const isPermitted = allowsAny || this.effectAllowed.toLowerCase().includes(dropEffect);
    this.effect = !isAllowed && isPermitted ? dropEffect : "none";
  }

  async drop(init: MouseEventInit): Promise<void> {
    if (this.current) await this.send(this.current, this.wouldDrop ? "drop" : "dragleave", init, this.effect);
    if (this.source) await this.send(this.source, "dragend", init, this.effect);
    this.end();
  }

  end(): void {
    askHook("setDragEffects", undefined);
  }

  /** A DataTransfer that a script made ignores the effects that are set on it, so the hook keeps them. */
  private async send(target: Element, type: string, init: MouseEventInit, dropEffect = "none") {
    const effects = { effectAllowed: this.effectAllowed, dropEffect };
    askHook("setDragEffects", effects);
    const isAllowed = await fire(target, new DragEvent(type, { ...init, dataTransfer: this.dataTransfer }));
    const chosen = askHook("dragEffects", undefined) ?? effects;
    if (type === "dragstart") this.effectAllowed = String(chosen.effectAllowed);
    return { isAllowed, dropEffect: String(chosen.dropEffect) };
  }
}

/** A link or a picture carries its address. */
function dataOf(source: Element): DataTransfer {
  const transfer = new DataTransfer();
  const address = source instanceof HTMLImageElement ? source.currentSrc : (source as Partial<HTMLAnchorElement>).href;
  if (address) for (const type of ["text/uri-list", "text/plain"]) transfer.setData(type, address);
  return transfer;
}
