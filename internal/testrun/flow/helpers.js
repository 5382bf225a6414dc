/** Has Offstage replay a flow in a browser of its own. */
export async function replay(flow) {
  const { spawnSync } = await import("node:child_process");
  const { writeFileSync } = await import("node:fs");
  const file = test.info().outputPath("test.flow.json");
  writeFileSync(file, JSON.stringify(flow, null, 2));
  test.setTimeout(0);
  const words = ["run", file, ...(process.env.BASE_URL ? ["--base-url", process.env.BASE_URL] : [])];
  // On Windows, npm's commands start only in a shell.
  const shell = process.platform === "win32";
  const run = spawnSync("offstage", shell ? words.map((word) => `"${word}"`) : words, { encoding: "utf8", shell });
  if (run.error) throw new Error(`This test needs the offstage command on the PATH: ${run.error.message}`);
  if (run.status !== 0) throw new Error(run.stdout + run.stderr);
}

/** Offstage reaches into closed shadow roots, and Playwright only into open ones. */
export function openShadowRoots(page) {
  return page.context().addInitScript(() => {
    const { attachShadow } = Element.prototype;
    Element.prototype.attachShadow = function (init) {
      return attachShadow.call(this, { ...init, mode: "open" });
    };
  });
}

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

/** Records an assertion that is false, and goes on. One that cannot be checked fails the test. */
export async function softly(checks) {
  const began = Date.now();
  let last;
  const keep = (failure) => {
    last = failure;
    throw failure;
  };
  await eventually(() => checks().catch(keep)).catch((failure) => {
    if (!last?.matcherResult) throw failure;
    test.info().annotations.push({ type: "soft failure", description: last.message });
    // Waiting for it must not use up the test's own time.
    if (test.info().timeout) test.setTimeout(test.info().timeout + Date.now() - began);
  });
}

/** Locates in whichever frame has a match. */
export async function inAnyFrame(page, locate) {
  let found;
  await eventually(async () => {
    for (const frame of page.frames()) if (await locate(frame).count()) found = locate(frame);
    expect(found).toBeDefined();
  });
  return found;
}

/** Waits until the checks all hold. A page that is being replaced cannot be asked, so an error is tried again. */
export function eventually(checks, timeout = 5000) {
  return expect(checks).toPass({ timeout, intervals: [50] });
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

/** The target's text, without and with what styles add. */
export async function textsOf(page, locate) {
  return (await onlyMatch(page, locate))?.texts ?? [];
}

/** A field's value. A choice has several spellings, and is given in the wanted one if it has that. */
export async function heldBy(page, locate, wanted) {
  const match = await onlyMatch(page, locate);
  if (match && !match.field) throw new Error("The target must be a field.");
  const isWanted = (spelling) => spelling.toLowerCase() === wanted.toLowerCase();
  return match?.field.spellings?.some(isWanted) ? wanted : match?.field.value;
}

export async function isChecked(page, locate) {
  const match = await onlyMatch(page, locate);
  if (match && !match.field?.isToggle) throw new Error("The target must be a checkbox, radio button or switch.");
  return match && match.field.value === "true";
}

/** The only match, or the only one that can be seen. */
export async function onlyMatch(page, locate) {
  const all = await look(page, locate);
  const meant = all.length > 1 ? all.filter((match) => match.isSeen) : all;
  if (meant.length > 1) throw new Error("The target is ambiguous.");
  return meant[0];
}

/** Every frame's text, without and with what styles add. */
export async function pageTexts(page) {
  return (await look(page, (frame) => [frame.locator("body")])).flatMap((match) => match.texts);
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
    const added = (element, side) => {
      let { content, display, fontFamily, opacity, visibility } = getComputedStyle(element, side);
      if (side === "::marker" && content === "normal") content = getComputedStyle(element).listStyleType;
      if (/^[^,]*(icon|symbols|awesome|seti)/i.test(fontFamily) && !content.includes('/ "')) return "";
      if (display === "none" || opacity === "0" || visibility !== "visible") return "";
      let text = "";
      // What follows a slash is the alternative for what came before it.
      for (const [token, string] of content.matchAll(/"((?:[^"\\]|\\.)*)"|[\w-]+\((?:"[^"]*"|[^)])*\)|\//g))
        text = token === "/" ? "" : text + (string ?? "");
      text = text.replace(/\\a ?/g, " ").replace(/\\(.)|\p{Co}/gu, "$1");
      return text && display !== "inline" ? ` ${text} ` : text;
    };
    const shown = (node, withAdded, isVisible) => {
      if (!(node instanceof Element)) return node instanceof Text && isVisible ? node.data : "";
      const { display, opacity, overflow, visibility } = getComputedStyle(node);
      const isBox = display !== "inline" && display !== "contents";
      const isFolded = isBox && overflow === "hidden" && node !== document.body && !node.clientHeight;
      if (display === "none" || opacity === "0" || isFolded || node.matches("noscript, textarea, iframe")) return "";
      if (node.matches("input:is([type=button], [type=submit], [type=reset])")) return ` ${node.value} `;
      let parts = node.assignedNodes?.().length ? node.assignedNodes() : (node.shadowRoot ?? node).childNodes;
      if (node.matches("details:not([open])")) parts = node.querySelectorAll(":scope > summary");
      const written = [...parts].map((part) => shown(part, withAdded, visibility === "visible")).join("");
      const marker = withAdded && node.matches("li") && display.includes("list-item") ? added(node, "::marker") : "";
      const leading = /\p{L}/u.test(marker) ? marker : "";
      const text = withAdded ? leading + added(node, "::before") + written + added(node, "::after") : written;
      return isBox || node.matches("br") ? ` ${text} ` : text;
    };
    const fieldOf = (element) => {
      if (element.matches("input:is([type=checkbox], [type=radio])"))
        return { isToggle: true, value: `${element.checked}` };
      if (/^(switch|(menuitem)?(checkbox|radio))$/.test(element.role))
        return { isToggle: true, value: `${element.ariaChecked === "true"}` };
      if (element.matches("select")) {
        const chosen = [...element.selectedOptions];
        const spell = (option) => [option.value, option.label, `${option.label} (${option.parentElement.label})`];
        return {
          value: chosen.map(({ label }) => label).join(", "),
          spellings: chosen.length === 1 ? spell(chosen[0]) : [],
        };
      }
      if (element.matches("option")) return { value: `${element.selected}` };
      if (element.matches("input[type=color]")) return { value: element.value, spellings: [element.value] };
      if (element.matches("input, textarea") && !/^(button|submit|reset|image|hidden)$/.test(element.type))
        return { value: element.value };
      return element.isContentEditable ? { value: element.innerText } : undefined;
    };
    const hasBox = (element) => {
      const { width, height } = element.getBoundingClientRect();
      return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
    };
    return elements.map((element) => {
      const drawn = (element.matches("option") && element.closest("select")) || element;
      const labels = element.matches("input") ? (element.labels ?? []) : [];
      const isDisabled = element.matches(":disabled") || !!element.closest("[aria-disabled=true]");
      const parts = [drawn, ...labels, ...(drawn.shadowRoot ?? drawn).querySelectorAll("*")];
      return {
        isSeen: parts.some(isDrawn),
        hasBox: parts.some(hasBox),
        field: fieldOf(element),
        isDisabled,
        isEnabled: !isDisabled,
        texts: element.checkVisibility()
          ? [false, true].map((withAdded) => shown(element, withAdded).replace(/\s+/g, " ").trim())
          : [],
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

/** The marks with which Offstage gives struck text and a raised number, ~~ and ^, are not in the page. */
export function patternOf(text) {
  const escaped = (sign) => `\\x${sign.charCodeAt(0).toString(16)}`;
  return text
    .trim()
    .replace(/[!-/:-@[-`{-~]/g, escaped)
    .replace(/\\x7e\\x7e|(?<=\d)\\x5e(?=\d)/g, "(?:$&)?")
    .replace(/\s+/g, "\\s+");
}
