export function variable(name) {
  if (!process.env[name]) throw new Error(`Set the environment variable ${name}.`);
  return process.env[name];
}

/** Gives the nth tab to open, once it has. */
export function tabsOf(first) {
  const pages = [first];
  first.context().on("page", (page) => pages.push(page));
  return async (n) => {
    await expect.poll(() => pages.length).toBeGreaterThanOrEqual(n);
    return pages[n - 1];
  };
}

/** Collects the errors that no page catches. */
export function uncaughtErrorsOf(page) {
  const errors = [];
  page.context().on("weberror", (failure) => errors.push(String(failure.error())));
  return errors;
}

/** Answers the next dialog, and keeps what it asked. */
export function answerNext(page, answer) {
  const asked = {};
  page.once("dialog", (dialog) => {
    Object.assign(asked, { kind: dialog.type(), message: dialog.message() });
    return answer(dialog);
  });
  return asked;
}

/** Records an assertion that is false, and goes on. It fails the test only if what it needs to be checked throws. */
export async function softly(assertion, needs) {
  const began = Date.now();
  try {
    await assertion();
  } catch (failure) {
    await needs?.();
    test.info().annotations.push({ type: "soft failure", description: failure.message });
    // Waiting for it must not use up the test's own time.
    if (test.info().timeout) test.setTimeout(test.info().timeout + Date.now() - began);
  }
}

/** Locates in whichever frame has a match. */
export async function inAnyFrame(page, locate) {
  let found;
  await expect(async () => {
    for (const frame of page.frames()) if (await locate(frame).count()) found = locate(frame);
    expect(found).toBeDefined();
  }).toPass({ timeout: 5000 });
  return found;
}

/** Runs an expression, statements or a function's source in the page. */
export function evaluate(page, source, element) {
  return page.evaluate(
    async ([source, element]) => {
      // biome-ignore lint/security/noGlobalEval: the source is the test's own step.
      const value = await eval(source);
      return !!(typeof value === "function" ? await value(element) : value);
    },
    [source, element],
  );
}

/** Counts the matches that have a property of look's, or all of them. */
export async function countOf(page, locate, property) {
  return (await look(page, locate)).filter((match) => !property || match[property]).length;
}

/** The text of the only match, or of the only one that can be seen. */
export async function textOf(page, locate) {
  const all = await look(page, locate);
  const meant = all.length > 1 ? all.filter((match) => match.isSeen) : all;
  return meant.length === 1 ? meant[0].text : "";
}

/** The text of every frame. */
export async function pageText(page) {
  return (await look(page, (frame) => [frame.locator("body")])).map((match) => match.text).join("\n");
}

/** Describes the matches, in every frame, of the first locator that has any. */
export async function look(page, locate) {
  const describe = (elements) => {
    const parentOf = (at) => at.assignedSlot ?? at.parentElement ?? at.getRootNode().host;
    const isDrawn = (element) => {
      if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
      let { left, top, right, bottom } = element.getBoundingClientRect();
      const cut = (to) => {
        [left, top] = [Math.max(left, to.left), Math.max(top, to.top)];
        [right, bottom] = [Math.min(right, to.right), Math.min(bottom, to.bottom)];
      };
      let { position } = getComputedStyle(element);
      for (let at = element; at && at !== document.body; at = parentOf(at)) {
        const style = getComputedStyle(at);
        if (/^rect\(([01]px,? ?){4}\)|inset\((50|100)%\)$/.test(`${style.clip} ${style.clipPath}`)) return false;
        const escapes = position === "fixed" || (position === "absolute" && style.position === "static");
        if (at === element || (escapes && style.transform === "none")) continue;
        position = style.position;
        if (style.overflow === "visible" || right <= left || bottom <= top) continue;
        if (/auto|scroll/.test(style.overflow)) ({ left, top, right, bottom } = at.getBoundingClientRect());
        else cut(at.getBoundingClientRect());
      }
      const { scrollWidth, scrollHeight, clientWidth } = document.scrollingElement;
      const start = getComputedStyle(document.body).direction === "rtl" ? clientWidth - scrollWidth : 0;
      if (position === "fixed") cut(new DOMRect(0, 0, visualViewport.width, visualViewport.height));
      else cut(new DOMRect(start - scrollX, -scrollY, scrollWidth, scrollHeight));
      return right > left && bottom > top && (right - left > 1 || bottom - top > 1);
    };
    const shown = (node, isVisible) => {
      if (!(node instanceof Element)) return node instanceof Text && isVisible ? node.data : "";
      const { display, opacity, overflow, visibility } = getComputedStyle(node);
      const isBox = display !== "inline" && display !== "contents";
      const isFolded = isBox && overflow === "hidden" && node !== document.body && !node.clientHeight;
      if (display === "none" || opacity === "0" || isFolded || node.matches("noscript, textarea, iframe")) return "";
      if (node.matches("input:is([type=button], [type=submit], [type=reset])")) return ` ${node.value} `;
      let parts = node.assignedNodes?.().length ? node.assignedNodes() : (node.shadowRoot ?? node).childNodes;
      if (node.matches("details:not([open])")) parts = node.querySelectorAll(":scope > summary");
      const text = [...parts].map((part) => shown(part, visibility === "visible")).join("");
      return isBox || node.matches("br") ? ` ${text} ` : text;
    };
    return elements.map((element) => {
      const drawn = (element.matches("option") && element.closest("select")) || element;
      const labels = element.matches("input") ? (element.labels ?? []) : [];
      const isDisabled = element.matches(":disabled") || !!element.closest("[aria-disabled=true]");
      const parts = [drawn, ...labels, ...(drawn.shadowRoot ?? drawn).querySelectorAll("*")];
      const isSeen = parts.some(isDrawn);
      const mayBeField = (part) => part.isContentEditable || part.matches("input, select, textarea, label, [role]");
      return {
        isSeen,
        isNoField: isSeen && !parts.some(mayBeField),
        isDisabled,
        isEnabled: !isDisabled,
        text: element.checkVisibility() ? shown(element).replace(/\s+/g, " ").trim() : "",
      };
    });
  };
  const byFrame = page.frames().map(locate);
  for (const n of byFrame[0].keys()) {
    const matches = (await Promise.all(byFrame.map((locators) => locators[n].evaluateAll(describe)))).flat();
    if (matches.length) return matches;
  }
  return [];
}

/** Matches the texts one after another, each as whole words, in any case. */
export function inOrder(texts) {
  const letter = "[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}\\d]";
  const edge = `(?!(?<=${letter})${letter})`;
  return new RegExp(texts.map((text) => edge + patternOf(text) + edge).join(".*"), "isu");
}

/** Matches the texts and nothing else. */
export function exactly(texts) {
  return new RegExp(`^\\s*${texts.map((text) => patternOf(text)).join("\\s*")}\\s*$`);
}

/** Matches a whole name in any case, with or without an icon font's glyphs around it. */
export function named(name) {
  return new RegExp(`^[\\s\\ue000-\\uf8ff]*${patternOf(name)}[\\s\\ue000-\\uf8ff]*$`, "i");
}

export function patternOf(text) {
  const escaped = (sign) => `\\x${sign.charCodeAt(0).toString(16)}`;
  return text
    .trim()
    .replace(/[!-/:-@[-`{-~]/g, escaped)
    .replace(/\s+/g, "\\s+");
}
