// The page script's half of reading an app. Only the hook can see what a framework leaves on its elements.

import { askHook, elementOf, extend, isSecret, selectKnown, showToHook } from "../../page/kit";
import type { ComponentTree } from "../../wire.gen";

function ask(op: "components" | "owners", ref: number): ComponentTree {
  if (ref) showToHook(elementOf(ref));
  // A component holds what was typed into its fields, under any name.
  const secrets = selectKnown("input, textarea")
    .filter(isSecret)
    .map((field) => (field as HTMLInputElement).value);
  return askHook(op, secrets.filter(Boolean)) ?? { apps: [], components: [] };
}

extend<"app">({
  "page.app/find": () => askHook("apps", undefined) ?? [],
  "page.app/components": (ref) => ask("components", ref),
  "page.app/owners": (ref) => ask("owners", ref),
  "page.app/route": (path) => askHook("route", path) ?? false,
  "page.app/devServer": (isAwaitingUpdate) => askHook("devServer", isAwaitingUpdate) ?? {},
});
