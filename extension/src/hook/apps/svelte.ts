// A development build of Svelte notes on each element where it was written, and inside which blocks and components.

import type { Mounted, Rendered } from "./app";

interface Block {
  type: string;
  file: string;
  line: number;
  componentTag?: string;
  parent?: Block | null;
}

interface Marked extends Element {
  __svelte_meta?: { loc: { file: string; line: number }; parent?: Block | null };
}

export function svelteIn(elements: Marked[]): Mounted | undefined {
  const version = [...(Reflect.get(window, "__svelte")?.v ?? [])][0];
  const isKit = Object.keys(window).some((name) => name.startsWith("__sveltekit_"));
  if (!version && !isKit) return undefined;
  const marked = elements.filter((element) => element.__svelte_meta);
  // SvelteKit adds its announcer once it has hydrated the server's HTML.
  const ready = !isKit || !!document.querySelector("#svelte-announcer");
  return {
    facts: { framework: "Svelte", version, production: ready && !marked.length, ready },
    root: marked.length ? treeOf(marked) : undefined,
  };
}

/** Each component's node holds its own elements and the components that it uses, in the order of the document. */
function treeOf(elements: Marked[]): Rendered {
  const top: Rendered[] = [];
  const contents = new Map<Block | string, Rendered[]>();
  const contentsOf = (file: string, around: Block | null | undefined): Rendered[] => {
    // A snippet is written in one file and rendered by another, and the outermost block tells which.
    if (around && around.type !== "component") return contentsOf(around.file, around.parent);
    const known = contents.get(around ?? file);
    if (known) return known;
    const children: Rendered[] = [];
    contents.set(around ?? file, children);
    (around ? contentsOf(around.file, around.parent) : top).push({
      instance: () => ({ name: nameOf(file, around?.componentTag), file, props: {} }),
      author: around?.file,
      written: () => (around ? { location: { file: around.file, line: around.line } } : {}),
      wrote: ({ author }) => author === file,
      children: () => children,
    });
    return children;
  };
  for (const element of elements) {
    const { loc, parent } = element.__svelte_meta as NonNullable<Marked["__svelte_meta"]>;
    const written = () => ({ location: { file: loc.file, line: loc.line } });
    contentsOf(loc.file, parent).push({ element, author: loc.file, written, children: () => [] });
  }
  return { children: () => top };
}

/** SvelteKit uses every page and layout under one tag of its own. */
function nameOf(file: string, tag: string | undefined): string {
  const name = /([^/\\]+)\.svelte$/.exec(file)?.[1] ?? "Anonymous";
  return name.startsWith("+") ? name : (tag ?? name);
}
