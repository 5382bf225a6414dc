// Runs the unit tests in Node. `npm test -- sites lines` runs only the files whose names hold one of those words.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const words = process.argv.slice(2);
const isWanted = (name) => !words.length || words.some((word) => name.includes(word));
const names = readdirSync(here).filter((name) => name.endsWith(".test.ts") && isWanted(name));
if (!names.length) throw new Error(`No test file's name holds ${words.join(" or ")}.`);

const outdir = mkdtempSync(join(tmpdir(), "offstage-unit-"));
try {
  await build({
    entryPoints: names.map((name) => join(here, name)),
    inject: [join(here, "support/builtins.ts")],
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    sourcemap: "inline",
    logLevel: "warning",
  });
  const files = readdirSync(outdir).map((name) => join(outdir, name));
  const flags = ["--enable-source-maps", "--no-warnings", "--test", "--test-reporter=spec"];
  process.exitCode = spawnSync(process.execPath, [...flags, ...files], { stdio: "inherit" }).status ?? 1;
} finally {
  rmSync(outdir, { recursive: true, force: true });
}
