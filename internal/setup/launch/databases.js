// Fills an origin's IndexedDB from Playwright's storage state. It runs in an empty page of that origin.

// biome-ignore lint/correctness/noUnusedVariables: signin.go calls it.
async function fillDatabases(json) {
  const typedArrays = {
    i8: Int8Array,
    ui8: Uint8Array,
    ui8c: Uint8ClampedArray,
    i16: Int16Array,
    ui16: Uint16Array,
    i32: Int32Array,
    ui32: Uint32Array,
    f32: Float32Array,
    f64: Float64Array,
    bi64: BigInt64Array,
    bui64: BigUint64Array,
  };
  const bufferOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer;

  /** A list that begins with its kind is today's form. Earlier versions wrote { a: [...] } and { o: [{ k, v }] }. */
  const decode = (value, seen) => {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return decodeContainer(value[0], value.slice(1), seen);
    if ("a" in value) return decodeContainer("a", value.a, seen);
    if ("o" in value)
      return decodeContainer(
        "o",
        value.o.flatMap(({ k, v }) => [k, v]),
        seen,
      );
    if ("ref" in value) return seen[value.ref - 1];
    if ("v" in value) return value.v === "undefined" ? undefined : value.v === "null" ? null : Number(value.v);
    if ("d" in value) return new Date(value.d ?? Number.NaN);
    if ("bi" in value) return BigInt(value.bi);
    if ("r" in value) return new RegExp(value.r.p, value.r.f);
    if ("e" in value) return Object.assign(new Error(value.e.m), { name: value.e.n, stack: value.e.s });
    if ("ab" in value) return bufferOf(value.ab.b);
    if ("ta" in value) return new typedArrays[value.ta.k](bufferOf(value.ta.b));
    throw new Error("a value is encoded in an unknown way");
  };
  const decodeContainer = (kind, parts, seen) => {
    const container = { a: [], o: {}, m: new Map(), s: new Set() }[kind];
    seen.push(container);
    const members = parts.map((part) => decode(part, seen));
    for (const [i, member] of members.entries()) {
      if (kind === "a") container.push(member);
      else if (kind === "s") container.add(member);
      else if (i % 2 && kind === "m") container.set(members[i - 1], member);
      else if (i % 2) Object.defineProperty(container, members[i - 1], { value: member, enumerable: true });
    }
    return container;
  };
  const fieldOf = (record, name) => (name in record ? record[name] : decode(record[`${name}Encoded`], []));

  const fill = (database, { name, autoIncrement, keyPath, keyPathArray, indexes = [], records = [] }) => {
    const store = database.createObjectStore(name, { autoIncrement, keyPath: keyPathArray ?? keyPath });
    for (const index of indexes) store.createIndex(index.name, index.keyPathArray ?? index.keyPath, index);
    for (const record of records) store.put(fieldOf(record, "value"), fieldOf(record, "key"));
  };
  for (const { name, version, stores = [] } of JSON.parse(json)) {
    await new Promise((resolve, reject) => {
      const request = indexedDB.open(name, version);
      request.onupgradeneeded = () => {
        try {
          for (const store of stores) fill(request.result, store);
        } catch (error) {
          reject(error);
        }
      };
      request.onsuccess = () => resolve(request.result.close());
      request.onerror = () => reject(request.error);
    });
  }
}
