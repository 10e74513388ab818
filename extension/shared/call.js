import { askWorker } from "./messages.js";

/**
 * Calls an operation of the service as the owner. Only the extension's top-level pages may.
 * Rejects with an `AthenaError`, whose `code` is the protocol's.
 * @param {string} op
 * @param {object} [params]
 * @returns {Promise<any>}
 */
export function call(op, params = {}) {
  return askWorker("call", { op, params });
}
