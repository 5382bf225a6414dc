import { boxOf, elementAt, focused, lineage } from "../../page/kit";
import { Veil } from "./veil";

const MAX_PICKED = 10;
const MAX_NOTE = 2000;
const HINT = "Click what you mean, and again to take it back. Enter sends, and Escape cancels.";

export interface Picked {
  elements: Element[];
  note: string;
}

export class Picker {
  private readonly outcome = Promise.withResolvers<Picked | undefined>();
  /** Resolves without a value if the person cancels. */
  readonly ended = this.outcome.promise;

  private readonly listening = new AbortController();
  private readonly hadFocus = focused();
  private readonly veil = new Veil();
  private readonly boxes = this.veil.add("div", {});
  private readonly panel = this.veil.add("div", { className: "panel" });
  private readonly status: HTMLElement;
  private readonly note: HTMLInputElement;
  private readonly picked = new Set<Element>();
  private hovered?: Element;

  constructor(message: string) {
    const { veil, panel } = this;
    veil.add("p", { textContent: `Your agent asks: ${message}` }, panel);
    this.status = veil.add("p", { role: "status" }, panel);
    this.note = veil.add("input", { placeholder: "Add a note", ariaLabel: "Note", maxLength: MAX_NOTE }, panel);
    const button = (textContent: string, press: () => void, className = "") =>
      this.on(veil.add("button", { textContent, className }, panel), "click", press);
    button("Move", () => panel.classList.toggle("above"));
    button("Cancel", () => this.end(false));
    button("Send", () => this.end(true), "send");

    this.on(veil.view, "pointermove", (event) => this.hover(event));
    this.on(veil.view, "click", (event) => this.pick(event));
    this.on(veil.view, "wheel", (event) => this.scroll(event));
    for (const view of [window, veil.view]) this.on(view, "keydown", (event) => this.press(event));
    for (const type of ["scroll", "resize"] as const) this.on(window, type, () => this.draw());
    // A page that takes the veil away, as with the dialog that it is in, would leave the agent waiting for nothing.
    this.on(veil.view, "pagehide", () => queueMicrotask(() => this.end(false)));
    this.draw();
    this.note.focus();
  }

  end(isSent: boolean): void {
    if (this.listening.signal.aborted) return;
    this.listening.abort();
    this.outcome.resolve(isSent ? { elements: [...this.picked], note: this.note.value.trim() } : undefined);
    this.veil.remove();
    if (this.hadFocus instanceof HTMLElement) this.hadFocus.focus({ preventScroll: true });
  }

  /** Only the person's own input counts. */
  private on<Type extends keyof WindowEventMap>(
    target: EventTarget,
    type: Type,
    listener: (event: WindowEventMap[Type]) => void,
  ): void {
    const options = { capture: true, passive: false, signal: this.listening.signal };
    target.addEventListener(type, (event) => event.isTrusted && listener(event as WindowEventMap[Type]), options);
  }

  private under({ target, x, y }: MouseEvent): Element | undefined {
    return this.panel.contains(target as Node) ? undefined : this.veil.through(() => elementAt({ x, y }));
  }

  private hover(event: MouseEvent): void {
    this.hovered = this.under(event);
    this.draw();
  }

  private pick(event: MouseEvent): void {
    const element = this.under(event);
    if (!element) return;
    const wasPicked = this.picked.delete(element);
    if (!wasPicked && this.picked.size < MAX_PICKED) this.picked.add(element);
    this.note.focus();
    this.draw();
  }

  private scroll(event: WheelEvent): void {
    event.preventDefault();
    const { deltaX: left, deltaY: top } = event;
    for (const element of [...lineage(this.under(event)), document.scrollingElement]) {
      if (!element) continue;
      const { scrollLeft, scrollTop } = element;
      element.scrollBy({ left, top, behavior: "instant" });
      if (element.scrollLeft !== scrollLeft || element.scrollTop !== scrollTop) break;
    }
    this.hover(event);
  }

  private press(event: KeyboardEvent): void {
    const isSend = event.key === "Enter" && event.target === this.note;
    if (event.isComposing || !(isSend || event.key === "Escape")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.end(isSend);
  }

  private draw(): void {
    const outline = (element: Element, className: string) => {
      const { x, y, width, height } = boxOf(element);
      const box = this.veil.add("div", { className }, this.boxes);
      box.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
      return box;
    };
    this.boxes.replaceChildren();
    if (this.hovered && !this.picked.has(this.hovered)) outline(this.hovered, "box");
    for (const [i, element] of [...this.picked].entries()) {
      this.veil.add("span", { textContent: String(i + 1) }, outline(element, "box picked"));
    }
    const status = this.picked.size ? `${this.picked.size} of at most ${MAX_PICKED} picked. ${HINT}` : HINT;
    if (this.status.textContent !== status) this.status.textContent = status;
  }
}
