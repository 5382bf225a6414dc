// Reads the component trees that Vue, React and Svelte leave on a page's elements.

import { DEV_OVERLAYS } from "../../common/devOverlays";
import { clip } from "../../common/lines";
import type { App, Binding, Component, ComponentTree } from "../../wire.gen";
import { takeElement } from "../subject";
import type { Mounted, Rendered } from "./app";
import { reactIn } from "./react";
import { svelteIn } from "./svelte";
import { vueIn } from "./vue";

const MAX_COMPONENTS = 2000;
const MAX_SEARCHED = 10;
const MAX_BINDINGS = 12;
const MAX_TEXT = 60;
/** A shorter secret is hidden only where it is the whole value. */
const DISTINCT = 4;

function mounted(): Mounted[] {
  const elements = [...document.querySelectorAll(`:not(${DEV_OVERLAYS})`)];
  const inElements = elements.map((element) => vueIn(element) ?? reactIn(element));
  return [reactIn(document), ...inElements, svelteIn(elements)].filter((app) => !!app);
}

export function apps(): App[] {
  return mounted().map(({ facts }) => facts);
}

export function route(path: string): boolean {
  return mounted().some((app) => app.route?.(path));
}

export function components(secrets: string[]): ComponentTree {
  const [scope, all] = [takeElement(), mounted()];
  let room = MAX_COMPONENTS;
  const collect = (node: Rendered): Component[] => {
    if (node.instance && --room < 0) return [];
    const children = node.children().flatMap(collect);
    return node.instance ? [{ ...describe(node, firstWrittenBy(node), secrets), children }] : children;
  };
  const roots = all.flatMap(({ root }) => root ?? []);
  const path = scope && pathTo(scope, roots);
  const isAround = (root: Rendered): boolean =>
    root.element ? !!scope?.contains(root.element) : root.children().some(isAround);
  const tops = path ? path.slice(-1) : roots.filter((root) => !scope || isAround(root));
  const inside = tops.flatMap(collect);
  const owner = path && authorsOn(path)[0];
  return {
    apps: all.map(({ facts }) => facts),
    components: owner ? [{ ...describe(owner, path?.at(-1), secrets), children: inside }] : inside,
    cut: room < 0,
  };
}

export function owners(secrets: string[]): ComponentTree {
  const all = mounted();
  const path =
    pathTo(
      takeElement(),
      all.flatMap(({ root }) => root ?? []),
    ) ?? [];
  const chain = authorsOn(path).map((node) =>
    describe(
      node,
      path.findLast((inner) => node.wrote?.(inner)),
      secrets,
    ),
  );
  return {
    apps: all.map(({ facts }) => facts),
    components: chain,
  };
}

/** The component that wrote a path's last node, then those around it. One that merely wraps the node is left out. */
function authorsOn(path: Rendered[]): Rendered[] {
  const components = path.filter((node) => node.instance).reverse();
  const author = components.findIndex((node) => node.wrote?.(path.at(-1) as Rendered));
  return components.slice(Math.max(0, author));
}

function firstWrittenBy(component: Rendered): Rendered | undefined {
  const nodes = component.children();
  for (const node of nodes) {
    if (component.wrote?.(node)) return node;
    if (nodes.length < MAX_SEARCHED) nodes.push(...node.children().slice(0, MAX_SEARCHED));
  }
  return undefined;
}

/** An element that no framework made, such as one of raw HTML, belongs to the nearest that one did. */
function pathTo(element: Element | null | undefined, roots: Rendered[]): Rendered[] | undefined {
  const search = (nodes: Rendered[]): Rendered[] | undefined => {
    for (const node of nodes) {
      const rest = node.element === element ? [] : search(node.children());
      if (rest) return [node, ...rest];
    }
    return undefined;
  };
  return element ? (search(roots) ?? pathTo(element.parentElement, roots)) : undefined;
}

function describe(component: Rendered, inside: Rendered | undefined, secrets: string[]): Component {
  const { props = {}, state = {}, ...identity } = component.instance?.() ?? { name: "" };
  const bindings = (values: object) => {
    const set = Object.entries(values).filter(([, value]) => value !== undefined);
    const shown = set
      .slice(0, MAX_BINDINGS)
      .map(([key, value]): Binding => ({ name: key, ...preview(value, secrets) }));
    return set.length > shown.length ? [...shown, { name: "…", value: `${set.length - shown.length} more` }] : shown;
  };
  const places = { inside: inside?.written?.(), used: component.written?.() };
  return { ...identity, ...places, props: bindings(props), state: bindings(state) };
}

/** Objects show their keys alone: their values may be getters, or secrets. */
function preview(value: unknown, secrets: string[]): Omit<Binding, "name"> {
  if (typeof value === "function") return { value: "fn" };
  if (Array.isArray(value)) return { value: `[${value.length}]` };
  if (value instanceof Element) return { value: `<${value.localName}>` };
  if (typeof value === "object" && value) return { value: `{${clip(Object.keys(value).join(", "), MAX_TEXT)}}` };
  const text = String(value);
  const isSecret = secrets.some((secret) => text === secret || (secret.length >= DISTINCT && text.includes(secret)));
  return isSecret ? { value: "REDACTED" } : { value: clip(text, MAX_TEXT), isText: typeof value === "string" };
}
