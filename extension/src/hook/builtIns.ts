// A page may replace these globals, as Zone.js does Promise, or use their names for something of its own. The build
// makes every mention of one in the hook mean the copy that is taken here, before the page's scripts run.

const { Atomics: NativeAtomics, Map: NativeMap, Promise: NativePromise, Set: NativeSet } = globalThis;
const { WeakMap: NativeWeakMap, WeakRef: NativeWeakRef, WeakSet: NativeWeakSet } = globalThis;

export {
  NativeAtomics as Atomics,
  NativeMap as Map,
  NativePromise as Promise,
  NativeSet as Set,
  NativeWeakMap as WeakMap,
  NativeWeakRef as WeakRef,
  NativeWeakSet as WeakSet,
};
