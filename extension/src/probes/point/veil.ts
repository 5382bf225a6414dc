// A clear frame over the whole page. What the person does in a frame is no event in the page around it, so no listener
// of the page's hears it, however early it was added.

const FRAME_STYLE = `all: initial; position: fixed; inset: 0; width: 100%; height: 100%; color-scheme: light`;
const STYLES = `
  html { height: 100%; overflow: hidden; cursor: crosshair; font: 14px/1.4 system-ui, sans-serif; }
  .box { position: fixed; box-sizing: border-box; border: 2px solid #1a5fd0; background: #1a5fd022; pointer-events: none; }
  .box.picked { border-color: #c2185b; background: #c2185b22; }
  .box span { padding: 0 5px; position: absolute; left: -2px; bottom: 100%; background: #c2185b; color: #fff; font-size: 12px; }
  .panel { position: fixed; left: 50%; bottom: 16px; translate: -50%; width: min(560px, 90vw); box-sizing: border-box;
    display: flex; flex-wrap: wrap; gap: 8px; padding: 12px; border-radius: 10px; cursor: default;
    background: #1f2328; color: #fff; box-shadow: 0 0 0 1px #fff6, 0 4px 20px #0006; }
  .panel.above { bottom: auto; top: 16px; }
  p { margin: 0; width: 100%; overflow-wrap: anywhere; }
  [role=status] { color: #c9d1d9; font-size: 12px; }
  input { flex: 1; min-width: 120px; }
  input, button { padding: 6px 10px; border: 0; border-radius: 6px; font: inherit; }
  button { cursor: pointer; }
  .send { background: #1a5fd0; color: #fff; }
`;

export class Veil {
  readonly view: Window;
  private readonly host = document.createElement("div");
  private readonly frame = document.createElement("iframe");

  constructor() {
    this.host.style.cssText = "all: initial !important; position: fixed !important";
    this.frame.style.cssText = FRAME_STYLE;
    this.frame.title = "Offstage: point at the page";
    this.frame.popover = "manual";
    this.host.attachShadow({ mode: "closed" }).append(this.frame);
    // All that lies outside a modal dialog is inert.
    ([...document.querySelectorAll("dialog:modal")].at(-1) ?? document.documentElement).append(this.host);
    this.frame.showPopover();
    const view = this.frame.contentWindow as Window & typeof globalThis;
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(STYLES);
    view.document.adoptedStyleSheets = [sheet];
    this.view = view;
  }

  add<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]>,
    parent: Element = this.view.document.body,
  ): HTMLElementTagNameMap[Tag] {
    return parent.appendChild(Object.assign(this.view.document.createElement(tag), properties));
  }

  /** Runs a hit test as if the veil were not there. */
  through<Result>(look: () => Result): Result {
    this.frame.style.pointerEvents = "none";
    const result = look();
    this.frame.style.pointerEvents = "auto";
    return result;
  }

  remove(): void {
    this.host.remove();
  }
}
