import type { TagPlace, Written } from "../../wire.gen";
import type { Instance, Mounted, Rendered } from "./app";

interface VNode {
  type: unknown;
  el?: Node;
  props?: Record<string, unknown> | null;
  /** The instance whose template has it. */
  ctx?: VueInstance | null;
  component?: VueInstance;
  suspense?: { activeBranch?: VNode };
  children?: unknown;
}

interface VueInstance {
  type: { name?: string; __name?: string; __file?: string };
  subTree?: VNode;
  props: object;
  data: object;
  setupState: object;
}

interface Router {
  currentRoute: { value: { fullPath: string; name?: string | symbol } };
  options: { history: { base: string } };
  isReady(): Promise<void>;
  resolve(path: string): { matched: { path: string }[] };
  push(path: string): Promise<unknown>;
}

interface Container extends Element {
  __vue_app__?: {
    version: string;
    _instance?: unknown;
    $nuxt?: { isHydrating?: boolean };
    config: { globalProperties: { $router?: Router } };
  };
  _vnode?: VNode;
  /** Vue 2. */
  __vue__?: { $parent?: unknown; constructor: { version?: string; super?: { version?: string } } };
}

const BUILT_IN = /^(RouterView|BaseTransition|Transition|TransitionGroup|KeepAlive|AsyncComponentWrapper)$/;
const MAX_TEXT = 500;
const CATCH_ALL = /^\/:\w+\(\.\*\)/;

/** How many navigations each router is known to have under way. */
const underWay = new WeakMap<Router, number>();

export function vueIn({ __vue_app__: app, _vnode: vnode, __vue__: old }: Container): Mounted | undefined {
  if (old && !old.$parent) {
    const version = old.constructor.version ?? old.constructor.super?.version ?? "2";
    return { facts: { framework: "Vue", version, ready: true } };
  }
  if (!app || !vnode) return undefined;
  const router = app.config.globalProperties.$router;
  if (router && !underWay.has(router)) follow(router, router.isReady());
  const { fullPath, name } = router?.currentRoute.value ?? {};
  const routeName = typeof name === "string" ? name : undefined;
  const ready = !(router && underWay.get(router)) && !app.$nuxt?.isHydrating;
  return {
    facts: { framework: "Vue", version: app.version, production: !app._instance, route: fullPath, routeName, ready },
    root: app._instance ? rendered(vnode) : undefined,
    route: router && ((path) => push(router, path)),
  };
}

function push(router: Router, address: string): boolean {
  const { base } = router.options.history;
  const path = address.startsWith(`${base}/`) ? address.slice(base.length) : address;
  // A catch-all route matches the server's own pages too, and would show "not found" in their place.
  const known = router.resolve(path).matched.at(-1);
  if (!known || CATCH_ALL.test(known.path)) return false;
  follow(router, router.push(path));
  return true;
}

function follow(router: Router, navigation: Promise<unknown>): void {
  const count = (change: number) => underWay.set(router, (underWay.get(router) ?? 0) + change);
  count(1);
  navigation.then(
    () => count(-1),
    () => count(-1),
  );
}

function rendered(vnode: VNode): Rendered {
  const { type, el, component, suspense, children, ctx } = vnode;
  const inner = component
    ? [component.subTree]
    : suspense
      ? [suspense.activeBranch]
      : Array.isArray(children)
        ? children
        : [];
  return {
    element: typeof type === "string" && el instanceof Element ? el : undefined,
    instance: component && !BUILT_IN.test(nameOf(component)) ? () => instanceOf(component) : undefined,
    author: component || typeof type === "string" ? ctx : undefined,
    written: () => writtenAt(vnode),
    wrote: ({ author }) => !!author && author === component,
    children: () => inner.filter((child) => child?.__v_isVNode).map(rendered),
  };
}

function writtenAt({ type, el, component, props, ctx }: VNode): Written {
  const url = ctx?.type.__file;
  if (!url) return {};
  const attributes = Object.entries(props ?? {}).flatMap(([name, value]) =>
    typeof value === "string" && name !== "value" ? { name, value } : [],
  );
  const text = component ? undefined : el?.textContent?.slice(0, MAX_TEXT);
  const tag: TagPlace = { name: component ? nameOf(component) : String(type), attributes, text };
  return { place: { url, tag } };
}

function nameOf({ type }: VueInstance): string {
  return type.name ?? type.__name ?? /(\w[\w-]*)\.\w+$/.exec(type.__file ?? "")?.[1] ?? "Anonymous";
}

function instanceOf(component: VueInstance): Instance {
  const { type, props, data, setupState } = component;
  // A script setup block exposes its imports and functions too, which are no state.
  const isState = ([name, value]: [string, unknown]) =>
    typeof value !== "function" && value !== props && !/^(__|[A-Z])/.test(name);
  const state = Object.fromEntries([...Object.entries(data), ...Object.entries(setupState)].filter(isState));
  return { name: nameOf(component), file: type.__file, props, state };
}
