// Reads an origin's IndexedDB for a saved sign-in.

import { messageOf } from "../../common/fault";
import { extend } from "../../page/kit";
import type { Databases } from "../../wire.gen";
import { field } from "./encode";

/** A state of more than 32 MiB is not loaded, and its file is indented. */
const MAX_MEGABYTES = 8;
/** Opening waits for as long as another tab holds up an upgrade. */
const OPEN_MS = 3000;
const PAGE_OF_RECORDS = 200;

interface Reading {
  room: number;
  /** How many records had each loss. */
  losses: Map<string, number>;
}

async function readDatabases(): Promise<Databases> {
  const result: Required<Databases> = { databases: [], gaps: [] };
  let room = MAX_MEGABYTES << 20;
  for (const { name = "" } of await indexedDB.databases()) {
    const reading: Reading = { room, losses: new Map() };
    try {
      result.databases.push(await readDatabase(name, reading));
      room = reading.room;
      for (const [loss, count] of reading.losses) result.gaps.push({ name, value: `${loss} (${count} in all)` });
    } catch (error) {
      result.gaps.push({ name, value: `all of it is left out, as ${messageOf(error)}` });
    }
  }
  return result;
}

async function readDatabase(name: string, reading: Reading): Promise<object> {
  const database = await open(name);
  try {
    const names = [...database.objectStoreNames];
    const transaction = names.length ? database.transaction(names) : undefined;
    const stores = names.map((store) => transaction && readStore(transaction.objectStore(store), reading));
    return { name, version: database.version, stores: await Promise.all(stores) };
  } finally {
    database.close();
  }
}

function open(name: string): Promise<IDBDatabase> {
  const request = indexedDB.open(name);
  // One that was deleted a moment ago must not be made anew.
  request.onupgradeneeded = () => request.transaction?.abort();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      request.addEventListener("success", () => request.result.close());
      reject(new Error("another tab is holding it"));
    }, OPEN_MS);
    resultOf(request)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

async function readStore(store: IDBObjectStore, reading: Reading): Promise<object> {
  const indexes = [...store.indexNames].map((name) => {
    const { keyPath, multiEntry, unique } = store.index(name);
    return { name, ...pathOf(keyPath), multiEntry, unique };
  });
  const records: object[] = [];
  let rest: IDBKeyRange | undefined;
  while (true) {
    const [keys, values] = await Promise.all([
      resultOf(store.getAllKeys(rest, PAGE_OF_RECORDS)),
      resultOf(store.getAll(rest, PAGE_OF_RECORDS)),
    ]);
    records.push(...keys.flatMap((key, i) => recordOf(store, key, values[i], reading) ?? []));
    if (keys.length < PAGE_OF_RECORDS) break;
    rest = IDBKeyRange.lowerBound(keys.at(-1), true);
  }
  return { name: store.name, autoIncrement: store.autoIncrement, ...pathOf(store.keyPath), records, indexes };
}

function recordOf(store: IDBObjectStore, key: IDBValidKey, value: unknown, reading: Reading): object | undefined {
  const emptied = new Set<string>();
  const record = { ...(store.keyPath === null && field("key", key, emptied)), ...field("value", value, emptied) };
  if (emptied.size) {
    // A record without its key would keep the whole state from loading.
    const isLeftOut = [store.keyPath ?? []].flat().some((path) => !keepsKey(value, path));
    const fate = isLeftOut ? "are left out" : "have an empty object in its place";
    const kinds = [...emptied].sort().join(" or ");
    const loss = `its records that hold a ${kinds} in the store ${JSON.stringify(store.name)} ${fate}`;
    reading.losses.set(loss, (reading.losses.get(loss) ?? 0) + 1);
    if (isLeftOut) return undefined;
  }
  reading.room -= JSON.stringify(record).length;
  if (reading.room < 0) throw new Error(`a state holds only ${MAX_MEGABYTES} MiB of IndexedDB`);
  return record;
}

/** A key path may lead to what only a File or a Blob has, such as its name. */
function keepsKey(value: unknown, path: string): boolean {
  let part = value;
  for (const name of path.split(".")) {
    if (part instanceof Blob) return false;
    part = (part as Record<string, unknown> | undefined)?.[name];
  }
  return true;
}

function pathOf(keyPath: string | string[] | null): object {
  return Array.isArray(keyPath) ? { keyPathArray: keyPath } : { keyPath: keyPath ?? undefined };
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

extend<"databases">({ "page.databases/read": readDatabases });
