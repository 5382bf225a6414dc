#!/usr/bin/env node
// The command of the npm package. It runs the binary of this platform's package, which npm chose among the optional ones.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

const platformPackage = `offstage-mcp-${process.platform}-${process.arch}`;

function fail(message: string): never {
  console.error(`offstage: ${message}`);
  process.exit(1);
}

function findBinary(): string {
  const name = process.platform === "win32" ? "offstage.exe" : "offstage";
  try {
    return createRequire(import.meta.url).resolve(`${platformPackage}/${name}`);
  } catch {
    fail(
      `the package ${platformPackage} is missing. Install offstage-mcp again, without --omit=optional. ` +
        "There is one for Linux, macOS and Windows, on x64 and arm64.",
    );
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  // On Windows the binary hears Ctrl+C itself, and any signal from here would kill it before it had tidied up.
  process.on(signal, () => process.platform === "win32" || child.kill(signal));
}
child.on("error", (error) => fail(`its binary could not be started: ${error.message}`));
child.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
