import { readdirSync, writeFileSync } from "node:fs";
import axe from "axe-core";
import { build } from "esbuild";

const options = {
  outdir: "dist",
  bundle: true,
  format: "iife",
  target: "chrome137",
  // Left readable: people should be able to see what runs in their signed-in browser.
  minify: false,
  logLevel: "warning",
};

/** A second copy of one of the page script's modules would have its own refs, so a probe gets the kit and no other. */
const sharedKit = {
  name: "shared-kit",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\..*\/page\// }, ({ path }) =>
      path.endsWith("/kit") ? { path, namespace: "kit" } : { errors: [{ text: "Import it through page/kit.ts." }] },
    );
    bundler.onLoad({ filter: /./, namespace: "kit" }, () => ({ contents: "module.exports = globalThis.offstageKit" }));
  },
};

await Promise.all([
  build({
    ...options,
    entryPoints: ["worker", "page", "popup", "hook"].map((name) => ({ in: `src/${name}/main.ts`, out: name })),
  }),
  // worker/contentScripts.ts registers these for every site while an agent is at work. They leave what the person sees alone.
  build({
    ...options,
    entryPoints: ["page", "hook"].map((name) => ({ in: `src/${name}/main.ts`, out: `${name}-if-hidden` })),
    banner: { js: "if (document.hidden) {" },
    footer: { js: "}" },
  }),
  build({
    ...options,
    entryPoints: readdirSync("src/probes").map((name) => ({ in: `src/probes/${name}/main.ts`, out: `probe-${name}` })),
    plugins: [sharedKit],
  }),
]);

// The server checks a call's rules and tags against these before it touches a browser.
const rules = axe.getRules().map(({ ruleId, tags }) => ({ id: ruleId, tags }));
writeFileSync("dist/axe-rules.json", JSON.stringify(rules));
