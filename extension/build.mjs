import { readdirSync, writeFileSync } from "node:fs";
import axe from "axe-core";
import { build } from "esbuild";
import { withSafeGlobals } from "./hookGlobals.mjs";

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

function bundleOf(name, suffix = "") {
  const bundle = { ...options, entryPoints: [{ in: `src/${name}/main.ts`, out: name + suffix }] };
  return name === "hook" ? withSafeGlobals(bundle) : bundle;
}
/** worker/contentScripts.ts registers these for every site while an agent is at work. They leave a visible page alone. */
const ifHidden = { banner: { js: "if (document.hidden) {" }, footer: { js: "}" } };

await Promise.all([
  ...["worker", "page", "popup", "activity", "hook", "script"].map(async (name) => build(await bundleOf(name))),
  ...["page", "hook"].map(async (name) => build({ ...(await bundleOf(name, "-if-hidden")), ...ifHidden })),
  build({
    ...options,
    entryPoints: readdirSync("src/probes").map((name) => ({ in: `src/probes/${name}/main.ts`, out: `probe-${name}` })),
    plugins: [sharedKit],
    loader: { ".bcmap": "binary" },
  }),
]);

// The server checks a call's rules and tags against these before it touches a browser.
const rules = axe.getRules().map(({ ruleId, tags }) => ({ id: ruleId, tags }));
writeFileSync("dist/axe-rules.json", JSON.stringify(rules));
