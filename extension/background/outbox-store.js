/** The outbox's sealed entries, in IndexedDB, oldest first. */

/** @import { Envelope } from "./seal.js" */

/**
 * @typedef {Envelope & {id?: number, slot?: string}} Entry An entry replaces the one in its `slot`.
 */

const STORE = "entries";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function open() {
  const request = indexedDB.open("outbox", 1);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore(STORE, { keyPath: "id", autoIncrement: true });
    store.createIndex("slot", "slot");
    // Lets `sizes` add up the outbox without loading it.
    store.createIndex("size", "sealed.length");
  };
  return resultOf(request);
}

/**
 * Resolves only when the transaction is on disk.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<Result>} work
 */
async function transact(mode, work) {
  database ??= open();
  const transaction = (await database).transaction(STORE, mode, { durability: "strict" });
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([work(transaction.objectStore(STORE)), committed]);
  return result;
}

/**
 * @param {Entry} entry
 * @returns {Promise<{id: number, replacedId?: number}>}
 */
export function put(entry) {
  return transact("readwrite", async (store) => {
    const replacedId = entry.slot ? await resultOf(store.index("slot").getKey(entry.slot)) : undefined;
    if (replacedId !== undefined) store.delete(replacedId);
    return { id: Number(await resultOf(store.put(entry))), replacedId: /** @type {number | undefined} */ (replacedId) };
  });
}

/**
 * @param {number} id
 * @returns {Promise<(Entry & {id: number}) | undefined>} The oldest entry that is newer than `id`.
 */
export function after(id) {
  return transact("readonly", (store) => resultOf(store.get(IDBKeyRange.lowerBound(id, true))));
}

/** @param {number} id */
export function remove(id) {
  return transact("readwrite", (store) => resultOf(store.delete(id)));
}

/** @returns {Promise<Map<number, number>>} The size in bytes of each entry, by id. */
export function sizes() {
  return transact("readonly", async (store) => {
    const found = new Map();
    const request = store.index("size").openKeyCursor();
    for (let cursor = await resultOf(request); cursor; cursor = await resultOf(request)) {
      found.set(cursor.primaryKey, cursor.key);
      cursor.continue();
    }
    return found;
  });
}
