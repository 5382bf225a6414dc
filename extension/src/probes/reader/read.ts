// A page's content as Markdown, text or HTML. It is copied into an inert document first, without its secrets.

import {
  contains,
  describe,
  EDITOR_LINES,
  elementOf,
  isSink,
  isVisible,
  lineage,
  mediumOf,
  mediumOfFrame,
  openDialogs,
  partlyDrawn,
  selectKnown,
  surfaceOf,
} from "../../page/kit";
import type { Content, Reading } from "../../wire.gen";
import { articleOf, markdownOf } from "./libraries";
import { plainText } from "./plainText";
import { copyShown, WRITTEN } from "./shown";
import { copySource } from "./source";
import { restoreSpacing } from "./spacing";

export function read({ format, ref }: Reading): Content {
  const mains = selectKnown('main, [role="main"]').filter(isVisible);
  const main = !ref && mains.length === 1 ? mains[0] : undefined;
  const root = ref ? drawnAs(elementOf(ref)) : (main ?? document.body ?? document.documentElement);
  const isWholeFrame = !ref || root === document.body || root === document.documentElement;
  const inert = document.implementation.createHTMLDocument(document.title);
  const frames = selectKnown("iframe, frame, embed, object").filter(
    (frame) => isVisible(frame) && contains(root, frame),
  );
  const around = {
    part: main && "the main landmark",
    frames: frames.map(describe).filter(({ role }) => role === "iframe"),
    dialogs: ref ? [] : openDialogs().map(describe),
    partial: partlyDrawn()
      .filter((lines) => contains(root, lines) || contains(lines, root))
      .map(describe),
    medium: isWholeFrame ? mediumOfFrame() : mediumOf(root),
  };
  if (format === "html") return { ...around, text: copySource(root, inert).outerHTML };

  const copy = copyShown(root, inert);
  // Readability takes code and a grid's cells for clutter, and it changes the document that it is given.
  const mayBeArticle = !ref && !main && !copy.querySelector(`[role$="grid"], .${WRITTEN}`);
  if (mayBeArticle) inert.body.append(copy.cloneNode(true));
  const article = mayBeArticle ? articleOf(inert) : undefined;
  const isMarkdown = format === "markdown";
  const text = restoreSpacing((isMarkdown ? markdownOf : plainText)(article ?? copy), isMarkdown);
  return { ...around, text, part: article ? "the article" : around.part };
}

/** An editor's hidden input holds at most a copy of a few of its lines. */
function drawnAs(element: Element): Element {
  if (!isSink(element)) return element;
  const lines = lineage(element)
    .slice(0, 3)
    .map((around) => around.querySelector(EDITOR_LINES));
  return lines.find(Boolean) ?? surfaceOf(element);
}
