import type { Written } from "../../wire.gen";
import type { Mounted, Rendered } from "./app";

interface Type {
  displayName?: string;
  name?: string;
  /** Of forwardRef. */
  render?: Type;
}

interface Fiber {
  type?: Type | string | symbol;
  child?: Fiber;
  sibling?: Fiber;
  stateNode?: unknown;
  alternate?: Fiber;
  memoizedProps: Props;
  _debugOwner?: Fiber | ServerComponent;
  /** Where its JSX stands: as a stack since React 19, and as a place before. */
  _debugStack?: Error;
  _debugSource?: { fileName: string; lineNumber: number };
  /** Among other things, the server components that rendered it, outermost first. */
  _debugInfo?: ServerComponent[];
}

interface ServerComponent {
  name?: string;
  props?: Props;
  owner?: ServerComponent;
  debugStack?: Error;
}

type Props = { children?: unknown } | undefined;

const FRAME = /([a-z][a-z-]*:\/\S*):(\d+):(\d+)\)?$/;

export function reactIn(container: Node): Mounted | undefined {
  const key = Object.keys(container).find((name) => name.startsWith("__reactContainer$"));
  // The fiber on the container may be the spare one of its pair.
  const root: Fiber | undefined = key && Reflect.get(container, key)?.stateNode?.current;
  if (!root) return undefined;
  const production = !("_debugOwner" in root);
  return {
    facts: { framework: "React", production, ready: !!root.child },
    root: production ? undefined : rendered(root),
  };
}

/** A server component has no fiber of its own. */
function rendered(fiber: Fiber): Rendered {
  const onServer = fiber._debugInfo?.filter(({ name }) => name) ?? [];
  return onServer.reduceRight(
    (inner: Rendered, component): Rendered => ({
      instance: () => ({ name: component.name ?? "", isServer: true, props: propsOf(component.props) }),
      author: component.owner,
      written: () => writtenAt(component.debugStack),
      wrote: ({ author }) => author === component,
      children: () => [inner],
    }),
    renderedInBrowser(fiber),
  );
}

/** The first frame is React's own, which made the element. */
function writtenAt(error: Error | undefined): Written {
  const [, url, line, column] = FRAME.exec(error?.stack?.split("\n")[2] ?? "") ?? [];
  if (url) return { place: { url, line: Number(line), column: Number(column) } };
  // A server sends no frames of its libraries.
  return error ? { location: { isLibrary: true } } : {};
}

function renderedInBrowser(fiber: Fiber): Rendered {
  const { type, stateNode, _debugSource: source } = fiber;
  const isComponent = typeof type === "function" || (typeof type === "object" && !!type?.render);
  return {
    element: stateNode instanceof Element ? stateNode : undefined,
    instance: isComponent ? () => ({ name: nameOf(type), props: propsOf(fiber.memoizedProps) }) : undefined,
    author: fiber._debugOwner,
    written: () =>
      source ? { location: { file: source.fileName, line: source.lineNumber } } : writtenAt(fiber._debugStack),
    wrote: ({ author }) => !!author && (author === fiber || author === fiber.alternate),
    children() {
      const children: Rendered[] = [];
      for (let child = fiber.child; child; child = child.sibling) children.push(rendered(child));
      return children;
    },
  };
}

function nameOf({ displayName, name, render }: Type): string {
  return displayName || name || (render ? nameOf(render) : "Anonymous");
}

function propsOf(all: Props): object {
  const { children, ...props } = all ?? {};
  return typeof children === "string" ? { ...props, children } : props;
}
