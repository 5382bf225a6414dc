// Keeps the hook from a page's own use of a global's name. src/hook/builtIns.ts says why.

import { build, transform } from "esbuild";

/** Besides the classes, these never change, and are taken once. The rest are read from window each time. */
const CONSTANT = ["console", "getComputedStyle", "matchMedia", "navigation", "navigator", "origin", "performance"];
const UNSHADOWABLE = ["window", "document", "location", "top", "undefined", "NaN", "Infinity", "arguments", "eval"];

/** Returns esbuild's options with every global that the bundle mentions replaced. */
export async function withSafeGlobals(options) {
  const names = (await globalsIn(options)).filter((name) => !UNSHADOWABLE.includes(name));
  const taken = names.filter((name) => /^[A-Z]/.test(name) || CONSTANT.includes(name));
  const live = names.filter((name) => !taken.includes(name));
  const exports = taken.map((name) => `const native${name} = builtIn("${name}"); export { native${name} as ${name} };`);
  const contents = ['import { builtIn } from "./builtIns";', ...exports].join("\n");
  const plugin = {
    name: "hook-globals",
    setup(bundler) {
      bundler.onResolve({ filter: /^hook-globals$/ }, ({ path }) => ({ path, namespace: "generated" }));
      bundler.onLoad({ filter: /./, namespace: "generated" }, () => ({ contents, resolveDir: "src/hook" }));
    },
  };
  const define = Object.fromEntries(live.map((name) => [name, `window.${name}`]));
  return { ...options, define, inject: ["hook-globals"], plugins: [plugin] };
}

/** esbuild's define replaces a name only where nothing declares it. */
async function globalsIn(options) {
  const [{ text }] = (await build({ ...options, write: false })).outputFiles;
  const words = [...new Set(text.match(/[A-Za-z]\w+/g))].filter(isIdentifier);
  const { code } = await transform(text, {
    define: Object.fromEntries(words.map((word) => [word, `FREE_${word}`])),
  });
  return [...new Set(code.match(/(?<=\bFREE_)\w+/g))].sort();
}

function isIdentifier(word) {
  try {
    return !!new Function(`"use strict"; let ${word}`);
  } catch {
    return false;
  }
}
