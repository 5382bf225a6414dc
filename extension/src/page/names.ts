// Accessible names, by https://www.w3.org/TR/accname-1.2/ over the flat tree, closed shadow roots included.

import { own } from "../common/members";
import { WORD } from "./decoration";
import { matches, squash, styleOf } from "./dom";
import { withoutGlyphs } from "./generated";
import { labelsOf } from "./labels";
import { isNeverDrawn, partsOf } from "./parts";
import { NAMED_BY_CONTENT, roleOf } from "./roles";
import { Seams } from "./seams";
import { isSecret } from "./secrets";
import { hasFaded } from "./sight";
import { escapingFrom, isStowed } from "./stowed";
import { scrollingOf } from "./traits";

const BUTTON_DEFAULTS: Record<string, string> = { submit: "Submit", reset: "Reset", image: "Submit", button: "" };
const CAPTIONS: Record<string, string> = { fieldset: "legend", table: "caption", svg: "title" };
const WITHOUT_TEXT = new Set(["script", "style", "template", "title", "iframe"]);
/** No name is worth the call stack that deeper content would take. */
const MAX_DEPTH = 200;
const WITHOUT_PLACEHOLDER =
  "input:is([type^=date], [type=month], [type=week], [type=time], [type=range], [type=color])";
/** A parent's name leaves these out: a tree item is not named after its subtree. */
const NESTED_GROUPS = '[role="group"], [role="menu"], [role="listbox"], [role="tree"], [role="dialog"]';

interface Walk {
  /** The element being named, which adds nothing to its own label. */
  subject: Element;
  /** Within a reference, which is not followed further and may be hidden as a whole. */
  isReferenced?: boolean;
  withHidden?: boolean;
  depth: number;
  seams: Seams;
  /** If it is given, the parts that are put out of sight go here instead of into the name. */
  leftOut?: Element[];
}

/** The name as assistive technology has it. */
export function nameOf(element: Element, role: string): string {
  return nameBy({ subject: element, depth: 0, seams: new Seams() }, role);
}

/** The name without what has faded, is stowed or is collapsed, unless only that has words, as an icon's tooltip does. */
export function shownNameOf(element: Element, role: string): string {
  const leftOut: Element[] = [];
  const name = nameBy({ subject: element, depth: 0, seams: new Seams(), leftOut }, role);
  return leftOut.length && !WORD.test(name) ? nameOf(element, role) : name;
}

function nameBy(walk: Walk, role: string): string {
  const element = walk.subject;
  const self = own(element);
  const name =
    givenName(element, walk) ||
    squash(
      labelsOf(element)
        .map((label) => contentOf(label, walk))
        .join(" "),
    ) ||
    nativeName(element, walk) ||
    (NAMED_BY_CONTENT.has(role) ? squash(withoutGlyphs(contentOf(element, { ...walk, seams: new Seams() }))) : "") ||
    self.getAttribute("title") ||
    placeholderOf(element) ||
    self.getAttribute("aria-placeholder") ||
    (matches(element, "input[type=file]") ? "Choose File" : "");
  return squash(withoutGlyphs(name));
}

/** Unlike the text that an element shows, this has the values of its fields and what its pictures stand for. */
export function nameFromContent(element: Element): string {
  return squash(withoutGlyphs(contentOf(element, { subject: element, depth: 0, seams: new Seams() })));
}

/** A date field, for one, shows none whatever its attribute says. */
export function placeholderOf(element: Element): string {
  const placeholder = own(element).getAttribute("placeholder");
  return placeholder && !matches(element, WITHOUT_PLACEHOLDER) ? squash(placeholder) : "";
}

function givenName(element: Element, walk: Walk): string {
  const self = own(element);
  if (!self.hasAttributes()) return "";
  const references = walk.isReferenced || !self.hasAttribute("aria-labelledby") ? [] : self.ariaLabelledByElements;
  const parts = references?.map((label) =>
    partOf(label, {
      subject: walk.subject,
      depth: walk.depth,
      seams: new Seams(),
      leftOut: walk.leftOut,
      isReferenced: true,
      withHidden: !own(label).checkVisibility({ visibilityProperty: true }),
    }),
  );
  return squash(parts?.join(" ") ?? "") || squash(self.getAttribute("aria-label") ?? "");
}

function nativeName(element: Element, walk: Walk): string {
  const tag = own(element).localName;
  if (tag === "input" && element instanceof HTMLInputElement) {
    const fallback = BUTTON_DEFAULTS[element.type];
    if (fallback === undefined) return "";
    return (element.type === "image" && element.alt) || element.value || element.title || fallback;
  }
  if (tag === "img" || tag === "area") return element.getAttribute("alt") ?? "";
  if (tag === "option" && element instanceof HTMLOptionElement) return element.label;
  const caption = Object.hasOwn(CAPTIONS, tag) ? element.querySelector(`:scope > ${CAPTIONS[tag]}`) : null;
  if (!caption) return "";
  return tag === "svg" ? caption.textContent : squash(contentOf(caption, walk));
}

function contentOf(element: Element, walk: Walk): string {
  if (walk.depth > MAX_DEPTH) return own(element).textContent;
  let text = "";
  walk.depth++;
  for (const part of partsOf(element, own(element).localName)) {
    if (typeof part === "string") text += walk.seams.before(part, element) + part;
    else if (part === walk.subject || matches(part, NESTED_GROUPS)) continue;
    else if (walk.leftOut && !walk.withHidden && isPutAway(part)) walk.leftOut.push(part);
    else text += partOf(part, walk);
  }
  walk.depth--;
  return text;
}

function isPutAway(element: Element): boolean {
  if (!own(element).hasAttributes()) return false;
  const style = styleOf(element);
  if (hasFaded(element, style) || isStowed(element)) return true;
  return scrollingOf(element, style, own(element).localName) === "collapsed" && !escapingFrom(element).length;
}

/** What an element adds to the name of another. */
function partOf(element: Element, walk: Walk): string {
  const self = own(element);
  const tag = self.localName;
  if (WITHOUT_TEXT.has(tag) || isNeverDrawn(element, tag)) return "";
  const { display, visibility } = styleOf(element);
  const isInLine = tag !== "br" && (display === "inline" || display === "contents");
  if (!isInLine && display !== "none") walk.seams.break();
  if (tag === "br") return " ";
  const isHidden = display === "none" || visibility !== "visible" || (self.ariaHidden === "true" && !walk.isReferenced);
  if (isHidden && !walk.withHidden) return "";
  const given =
    (element !== walk.subject && embeddedValue(element)) || givenName(element, walk) || nativeName(element, walk);
  if (given) return ` ${given} `;
  const content = contentOf(element, walk);
  // A title names only what has a role. On a bare icon, such as a tab's cross, it says what a click there does.
  const title =
    !content.trim() && (roleOf(element, tag) || !/^(div|span)$/.test(tag)) ? self.getAttribute("title") : null;
  const text = title ?? content;
  if (!isInLine) walk.seams.break();
  return isInLine ? text : ` ${text} `;
}

function embeddedValue(element: Element): string {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map((option) => option.label).join(" ");
  const isField = matches(
    element,
    "textarea, input:not([type=checkbox], [type=radio], [type=file], [type=image], [type=hidden])",
  );
  if (isField) return isSecret(element) ? "" : (element as HTMLInputElement).value;
  return own(element).getAttribute("aria-valuetext") ?? own(element).getAttribute("aria-valuenow") ?? "";
}
