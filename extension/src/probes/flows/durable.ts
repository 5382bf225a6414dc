// Targets that outlast a reload: what a person would call an element and the row that it is in, then what its author
// called it, and only then where it is.

import {
  allInside,
  controlOf,
  isEditor,
  matches,
  nameOf,
  own,
  ownTexts,
  roleOf,
  search,
  squash,
  withoutGlyphs,
} from "../../page/kit";
import type { Selector } from "../../wire.gen";
import { isWrittenId, selectorOf } from "../cite/selector";
import { hasExactText, isItem, labelsIn, quoted, rowSelectors, rowsAround } from "./rows";

const MAX_NAME = 80;
const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];
/** We give these a role that ARIA does not, so an exported test could not find them by it. */
const ROLELESS = ":is(summary, iframe, canvas, video, audio):not([role])";
/** Enough for one to be the only match in the other frames too. */
const MAX_TARGETS = 3;

interface Candidate {
  target: string;
  selector: Selector;
}

export function durableTargets(element: Element): string[] {
  const isOnlyMatch = ({ selector }: Candidate) => {
    const { found, loose } = search(selector);
    return found.length === 1 && !loose && found[0] === element;
  };
  const best = candidatesFor(element).filter(isOnlyMatch).take(MAX_TARGETS);
  return [...best.map(({ target }) => target), bySelector(element)];
}

function* candidatesFor(element: Element): Generator<Candidate> {
  const [named, tested] = [byName(element), byAttributes(element, TEST_IDS)];
  const rows = rowsAround(element);
  const item = rows.find(isItem);
  const inner = [...named, ...tested, ...byLooks(element)];
  // Today's only Delete button is still that of its row.
  if (item && actsOnRow(element, item, named[0]?.selector.name ?? "")) yield* inRows([item], element, inner);
  yield* named;
  // The test id of a repeated control is often its row's number.
  yield* inRows(named.length ? rows : [], element, named);
  yield* tested;
  if (isWrittenId(own(element).id) && !/\d/.test(own(element).id)) yield css(`#${own(element).id}`);
  if (item || selectorOf(element).includes(":nth-")) yield* inRows(rows, element, inner);
  // Rows that read alike differ only in their place.
  const place = (row: Element) => `:nth-child(${[...(own(row).parentElement?.children ?? [])].indexOf(row) + 1})`;
  for (const row of rows) yield* inRows([row], element, inner, place(row));
}

/** A link or a cell may be the very thing that its row is about. A name that holds the row's text needs no more. */
function actsOnRow(element: Element, row: Element, name: string): boolean {
  const [label] = labelsIn(row);
  const isControl = !!controlOf(element) || /^(button|link)$/.test(roleOf(element));
  return isControl && !!label && !name.includes(label);
}

function* inRows(rows: Element[], element: Element, inner: Candidate[], place = ""): Generator<Candidate> {
  for (const row of rows) {
    const selectors = rowSelectors(row, element);
    for (const { target, selector } of inner) {
      for (const outer of selectors) {
        yield { target: `${outer}${place} >> ${target}`, selector: { css: outer + place, inner: selector } };
      }
    }
  }
}

function byName(element: Element): Candidate[] {
  const role = roleOf(element);
  const name = squash(withoutGlyphs(nameOf(element, role))).trim();
  const isOursAlone = matches(element, ROLELESS) || (isEditor(element) && !element.hasAttribute("role"));
  if (!role || !name || name.length > MAX_NAME || isOursAlone) return [];
  return [{ target: `role=${role}[name=${JSON.stringify(name)}]`, selector: { role, name } }];
}

function byAttributes(element: Element, attributes: string[]): Candidate[] {
  return attributes.flatMap((attribute) => {
    const value = own(element).getAttribute(attribute);
    return value && !value.includes("\n") ? [css(`[${attribute}=${quoted(value)}]`)] : [];
  });
}

/** What tells a control without a name from the others in its row. */
function byLooks(element: Element): Candidate[] {
  const tag = CSS.escape(own(element).localName);
  const classesOf = (at: Element) => [...own(at).classList].map((name) => `.${CSS.escape(name)}`);
  const icons = allInside(element).slice(0, 3).flatMap(classesOf);
  const text = textGuard(element);
  return [
    ...(text ? [css(tag + text)] : []),
    ...byAttributes(element, ["title", "aria-label"]),
    ...(matches(element, "input[type]") ? [css(`input[type=${quoted((element as HTMLInputElement).type)}]`)] : []),
    ...["", ...classesOf(element), ...icons.map((icon) => `:has(${icon})`)].map((more) => css(tag + more)),
  ];
}

/** A position counts only while the element there still reads as it did. */
function bySelector(element: Element): string {
  const selector = selectorOf(element);
  return selector.includes(":nth-") ? selector + textGuard(element) : selector;
}

function textGuard(element: Element): string {
  const [text] = controlOf(element) ? [] : [element, ...allInside(element)].flatMap(ownTexts);
  return text && text.length <= MAX_NAME ? hasExactText(text) : "";
}

function css(selector: string): Candidate {
  return { target: selector, selector: { css: selector } };
}
