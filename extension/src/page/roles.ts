// Roles, as https://www.w3.org/TR/html-aam-1.0/ maps them and Chrome exposes them.

import { own } from "../common/members";
import { editContextOf } from "./editContext";

const words = (list: string) => new Set(list.split(" "));

/** Roles that can be acted on. */
export const CONTROLS = words(
  "button link checkbox radio switch textbox searchbox combobox listbox option menuitem menuitemcheckbox menuitemradio tab treeitem slider spinbutton",
);

/** Roles that hold other things, and that a snapshot can be scoped to. */
export const CONTAINERS = words(
  "alert alertdialog application article banner complementary contentinfo dialog feed figure form grid group iframe list log main menu menubar navigation radiogroup region row search status table tablist tabpanel toolbar tooltip tree treegrid",
);

/** The remaining roles that earn a line. */
const CONTENT = words(
  "canvas cell columnheader gridcell heading img listitem meter progressbar rowheader timer video audio",
);

export const NAMED_BY_CONTENT = words(
  "button link checkbox radio switch option menuitem menuitemcheckbox menuitemradio tab treeitem heading tooltip",
);

const BY_TAG: Record<string, string> = {
  article: "article",
  aside: "complementary",
  audio: "audio",
  button: "button",
  canvas: "canvas",
  details: "group",
  dialog: "dialog",
  fieldset: "group",
  figure: "figure",
  form: "form",
  h1: "heading",
  h2: "heading",
  h3: "heading",
  h4: "heading",
  h5: "heading",
  h6: "heading",
  li: "listitem",
  main: "main",
  menu: "list",
  meter: "meter",
  nav: "navigation",
  ol: "list",
  option: "option",
  output: "status",
  progress: "progressbar",
  search: "search",
  summary: "button",
  table: "table",
  td: "cell",
  textarea: "textbox",
  tr: "row",
  ul: "list",
  video: "video",
};

const BY_INPUT_TYPE: Record<string, string> = {
  button: "button",
  checkbox: "checkbox",
  file: "button",
  image: "button",
  number: "spinbutton",
  radio: "radio",
  range: "slider",
  reset: "button",
  search: "searchbox",
  submit: "button",
};

/** Returns "" for an element that means nothing by itself. Given the names of its attributes, it reads fewer. */
export function roleOf(element: Element, tag = own(element).localName, attributes?: string[]): string {
  if (tag === "iframe" || tag === "frame" || tag === "embed") return "iframe";
  if (tag === "object" && (element as HTMLObjectElement).contentWindow) return "iframe";
  const mayEdit = !attributes || tag === "body" || attributes.includes("contenteditable") || !!editContextOf(element);
  const native = mayEdit && isEditor(element, tag) ? "textbox" : nativeRole(element, tag);
  const roles = !attributes || attributes.includes("role") ? own(element).getAttribute("role") : null;
  if (!roles) return native;
  for (const given of roles.toLowerCase().split(/\s+/)) {
    if (CONTROLS.has(given) || CONTAINERS.has(given) || CONTENT.has(given)) return given === "iframe" ? native : given;
    if (given === "image") return "img";
    if (given === "none" || given === "presentation") return CONTROLS.has(native) ? native : "";
  }
  return native;
}

export function isEditor(element: Element, tag = own(element).localName): element is HTMLElement {
  if (editContextOf(element)) return true;
  if (!own(element).hasAttribute("contenteditable")) return tag === "body" && document.designMode === "on";
  if (!(element instanceof HTMLElement)) return false;
  const { isContentEditable, parentElement } = own(element);
  return isContentEditable && !(parentElement && own(parentElement).isContentEditable);
}

function nativeRole(element: Element, tag: string): string {
  switch (tag) {
    case "a":
    case "area":
      return element.hasAttribute("href") ? "link" : "";
    case "input": {
      const { type, list } = element as HTMLInputElement;
      const role = BY_INPUT_TYPE[type] ?? "textbox";
      return list && (role === "textbox" || role === "searchbox" || role === "spinbutton") ? "combobox" : role;
    }
    case "select": {
      const { multiple, size } = element as HTMLSelectElement;
      return multiple || size > 1 ? "listbox" : "combobox";
    }
    case "img":
      return element.getAttribute("alt") === "" ? "" : "img";
    case "svg":
      return isLabelled(element) || element.querySelector(":scope > title") ? "img" : "";
    case "section":
      return isLabelled(element) ? "region" : "";
    case "header":
    case "footer":
      if (element.closest("article, aside, main, nav, section, dialog")) return "";
      return tag === "header" ? "banner" : "contentinfo";
    case "th":
      return element.getAttribute("scope") === "row" ? "rowheader" : "columnheader";
    default:
      return Object.hasOwn(BY_TAG, tag) ? (BY_TAG[tag] ?? "") : "";
  }
}

function isLabelled(element: Element): boolean {
  return element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby");
}
