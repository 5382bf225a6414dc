import type { App, Component, Written } from "../../wire.gen";

/** A component without its children. Its bindings are objects of the page's, and are only looked at. */
export interface Instance extends Pick<Component, "name" | "file" | "isServer"> {
  props: object;
  state?: object;
}

/** A node of a framework's own tree. */
export interface Rendered {
  element?: Element;
  instance?: () => Instance;
  /** Where it stands in its author's source. */
  written?(): Written;
  /** What the framework has for the component that wrote it, which need not be the nearest around it. */
  author?: unknown;
  /** For a component: whether it is a node's author. */
  wrote?(node: Rendered): boolean;
  children(): Rendered[];
}

export interface Mounted {
  facts: App;
  /** Absent when the build keeps no components. */
  root?: Rendered;
  /** Reports whether the app has a router that knows the path. */
  route?(path: string): boolean;
}
