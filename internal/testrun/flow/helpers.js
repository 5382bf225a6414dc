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

export function inOrder(texts) {
  return new RegExp(texts.map((text) => text.replace(/[^\w\s]/g, "\\$&").replace(/\s+/g, "\\s+")).join(".*"), "is");
}
