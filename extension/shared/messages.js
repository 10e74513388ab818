/** Requests and replies between the extension's parts. Every one passes through the worker. */

/** @import { Reply } from "./types.js" */

/** A refusal or failure, with one of the protocol's codes. */
export class AthenaError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "AthenaError";
    this.code = code;
  }
}

/** @param {unknown} error */
export function errorCode(error) {
  return error instanceof AthenaError ? error.code : "internal";
}

/**
 * The result of a reply, or its error thrown.
 * @param {Reply | undefined} reply Undefined when nobody answered.
 */
export function unwrap(reply) {
  if (!reply) throw new AthenaError("not_found", "Nobody answered the request.");
  if (!reply.ok) throw new AthenaError(reply.error.code, reply.error.message);
  return reply.result;
}

/**
 * Runs a handler and turns whatever happens into a reply.
 * @param {() => unknown} handler
 * @returns {Promise<Reply>}
 */
export async function replyOf(handler) {
  try {
    return { ok: true, result: (await handler()) ?? null };
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    return { ok: false, error: { code: errorCode(error), message } };
  }
}

/**
 * Sends a request to the worker, which decides from the sender what it may do.
 * @param {string} type
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function askWorker(type, body = {}) {
  let reply;
  try {
    reply = await chrome.runtime.sendMessage({ to: "worker", type, body });
  } catch (error) {
    throw new AthenaError("no_worker", `Athena's worker did not answer: ${error}`);
  }
  return unwrap(reply);
}

/**
 * Handles one type of message from the worker.
 * @param {string} type
 * @param {(body: any) => unknown} handler
 * @param {{cardId?: string, to?: "page" | "card", when?: () => boolean, signal?: AbortSignal}} [options]
 *   With `cardId`, only messages for that card. While `when` is false, another frame may answer.
 */
export function onWorkerMessage(type, handler, { cardId, to = "page", when = () => true, signal } = {}) {
  /** @type {Parameters<typeof chrome.runtime.onMessage.addListener>[0]} */
  const listener = (message, sender, respond) => {
    // Cards also hear what content scripts send to the worker; those senders have a tab.
    if (sender.tab || message?.to !== to || message.type !== type) return false;
    if (message.body.cardId !== cardId || !when()) return false;
    replyOf(() => handler(message.body)).then(respond);
    return true;
  };
  chrome.runtime.onMessage.addListener(listener);
  signal?.addEventListener("abort", () => {
    if (chrome.runtime?.id) chrome.runtime.onMessage.removeListener(listener);
  });
}
