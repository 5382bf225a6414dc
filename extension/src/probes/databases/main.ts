// Reads an origin's IndexedDB for a saved sign-in.

import { messageOf } from "../../common/fault";
import { extend } from "../../page/kit";
import type { Databases } from "../../wire.gen";
import { field, Unsavable } from "./encode";

/** A state of more than 32 MiB is not loaded, and its file is indented. */
const MAX_MEGABYTES = 8;
/** Opening waits for as long as another tab holds up an upgrade. */
const OPEN_MS = 3000;
const PAGE_OF_RECORDS = 200;

interface Reading {
  room: number;
  /** The kinds of value for which records were left out. */
  unsavable: Set<string>;
}

async function readDatabases(): Promise<Databases> {
  const result: Required<Databases> = { databases: [], gaps: [] };
  let room = MAX_MEGABYTES << 20;
  for (const { name = "" } of await indexedDB.databases()) {
    const reading: Reading = { room, unsavable: new Set() };
    try {
      result.databases.push(await readDatabase(name, reading));
      room = reading.room;
      const kinds = [...reading.unsavable].join(" or ");
      if (kinds) result.gaps.push({ name, value: `its records that hold a ${kinds} cannot be saved` });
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
  let record: object;
  try {
    record = { ...(store.keyPath === null && field("key", key)), ...field("value", value) };
  } catch (error) {
    if (!(error instanceof Unsavable)) throw error;
    reading.unsavable.add(error.message);
    return undefined;
  }
  reading.room -= JSON.stringify(record).length;
  if (reading.room < 0) throw new Error(`a state holds only ${MAX_MEGABYTES} MiB of IndexedDB`);
  return record;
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
