// Changes to the page's built-ins, each of which can be undone.

// biome-ignore lint/suspicious/noExplicitAny: a wrapper passes on whatever the page passed.
type Arguments = any[];
type Wrapper<Self> = (native: (...args: Arguments) => unknown, args: Arguments, self: Self) => unknown;

const undoing = new AbortController();
const restorers: (() => void)[] = [];
let isUninstalled = false;

/** Aborts when the hook is dismissed. */
export const installed = undoing.signal;

export function uninstall(): void {
  isUninstalled = true;
  undoing.abort();
  for (const restore of restorers.splice(0).reverse()) restore();
}

/** Wraps a method. The proxy keeps its name, length and source text, which some pages check. */
export function wrap<Owner extends object>(owner: Owner, key: keyof Owner, wrapper: Wrapper<Owner>): void {
  const original = owner[key];
  if (typeof original === "function") replace(owner, key, new Proxy(original, calling(wrapper)));
}

/** Like wrap, for a method that is only listened to. It costs less, which counts where a page calls it in a loop. */
export function observe<Owner extends object>(
  owner: Owner,
  key: keyof Owner,
  listener: (args: Arguments) => void,
): void {
  const original = owner[key];
  if (typeof original !== "function") return;
  const apply = (target: () => unknown, self: unknown, args: Arguments) => {
    if (!isUninstalled) listener(args);
    return Reflect.apply(target, self, args);
  };
  replace(owner, key, new Proxy(original as () => unknown, { apply }) as Owner[keyof Owner]);
}

export function wrapGetter<Owner extends object>(owner: Owner, key: keyof Owner, wrapper: Wrapper<Owner>): void {
  wrapAccessor(owner, key, "get", wrapper);
}

export function wrapSetter<Owner extends object>(owner: Owner, key: keyof Owner, wrapper: Wrapper<Owner>): void {
  wrapAccessor(owner, key, "set", wrapper);
}

/** For changes that few pages need, and that are therefore made at their first use. */
export function once(install: () => void): () => void {
  let isDone = false;
  return () => {
    if (!isDone) install();
    isDone = true;
  };
}

function wrapAccessor<Owner extends object>(
  owner: Owner,
  key: keyof Owner,
  half: "get" | "set",
  wrapper: Wrapper<Owner>,
): void {
  const current = () => Object.getOwnPropertyDescriptor(owner, key)?.[half];
  const original = current();
  if (!original) return;
  const proxy = new Proxy(original, calling(wrapper));
  Object.defineProperty(owner, key, { [half]: proxy });
  restorers.push(() => {
    if (current() === proxy) Object.defineProperty(owner, key, { [half]: original });
  });
}

/** Wraps a class. Its instances, and those of the page's subclasses, are still the browser's own. */
export function wrapConstructor<Owner extends object>(
  owner: Owner,
  key: keyof Owner,
  wrapper: (construct: (...args: Arguments) => object, args: Arguments) => object,
): void {
  const original = owner[key] as new (...args: Arguments) => object;
  const proxy = new Proxy(original, {
    construct(target, args, subclass) {
      const construct = (...passed: Arguments) => Reflect.construct(target, passed, subclass);
      return installed.aborted ? construct(...args) : wrapper(construct, args);
    },
  });
  replace(original.prototype, "constructor", proxy);
  replace(owner, key, proxy as Owner[keyof Owner]);
}

function calling<Self, Target extends object>(wrapper: Wrapper<Self>): ProxyHandler<Target> {
  return {
    apply(target, self, args) {
      const native = (...passed: Arguments) => Reflect.apply(target as () => unknown, self, passed);
      return installed.aborted ? native(...args) : wrapper(native, args, self);
    },
  };
}

function replace<Owner extends object>(owner: Owner, key: keyof Owner, replacement: Owner[keyof Owner]): void {
  const original = owner[key];
  owner[key] = replacement;
  restorers.push(() => {
    // If the page has wrapped ours in turn, it stays in place and does nothing.
    if (owner[key] === replacement) owner[key] = original;
  });
}
