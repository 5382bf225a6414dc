// A stored value as Playwright's storage state has it: as itself if JSON can hold it, and otherwise encoded.

const TYPED_ARRAYS = {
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

/**
 * Gives { [name]: value } or { [name + "Encoded"]: its encoding }. The format has no form for a CryptoKey, a Blob or a
 * file handle. Playwright writes an empty object for one, and so does this, which adds its kind to emptied.
 */
export function field(name: "key" | "value", value: unknown, emptied: Set<string>): object {
  const numbers = new Map<object, number>();
  let isJSON = true;
  const special = (encoded: unknown) => {
    isJSON = false;
    return encoded;
  };
  const encode = (part: unknown): unknown => {
    if (part === null) return { v: "null" };
    if (Object.is(part, -0)) return special({ v: "-0" });
    if (part === undefined || (typeof part === "number" && !Number.isFinite(part))) return special({ v: `${part}` });
    if (typeof part === "bigint") return special({ bi: `${part}` });
    if (typeof part !== "object") return part;
    const leaf = leafOf(part);
    if (leaf) return special(leaf);
    if (numbers.has(part)) return special({ ref: numbers.get(part) });
    numbers.set(part, numbers.size + 1);
    if (Array.isArray(part)) return ["a", ...Array.from(part, encode)];
    if (part instanceof Map) return special(["m", ...[...part].flat().map(encode)]);
    if (part instanceof Set) return special(["s", ...[...part].map(encode)]);
    if (Object.getPrototypeOf(part) !== Object.prototype) {
      emptied.add(part.constructor.name);
      return special(["o"]);
    }
    return ["o", ...Object.entries(part).flatMap(([key, member]) => [key, encode(member)])];
  };
  const encoded = encode(value);
  return isJSON ? { [name]: value } : { [`${name}Encoded`]: encoded };
}

function leafOf(value: object): object | undefined {
  if (value instanceof Date) return { d: value.toJSON() };
  if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
  if (value instanceof Error) return { e: { n: value.name, m: value.message, s: value.stack ?? "" } };
  if (value instanceof ArrayBuffer) return { ab: { b: base64(new Uint8Array(value)) } };
  const [k] = Object.entries(TYPED_ARRAYS).find(([, kind]) => value instanceof kind) ?? [];
  if (!k || !ArrayBuffer.isView(value)) return undefined;
  return { ta: { k, b: base64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) } };
}

function base64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
