/** Seals requests to the service's public key, so that this browser cannot read them again. */

import { request } from "./gateway.js";

const CURVE = { name: "ECDH", namedCurve: "P-256" };
const INFO = new TextEncoder().encode("athena-outbox-v1");

/**
 * @typedef {{keyId: string, publicKey: string}} ServiceKey
 * @typedef {{v: 1, keyId: string, sealed: string}} Envelope
 */

/** @returns {Promise<ServiceKey | undefined>} Undefined before the first contact. */
export async function knownKey() {
  return /** @type {ServiceKey | undefined} */ ((await chrome.storage.local.get("serviceKey")).serviceKey);
}

/** Greets the service and remembers the key that it gives. */
export async function fetchKey() {
  const { keyId, publicKey } = await request("page", "hello");
  if (publicKey && keyId !== (await knownKey())?.keyId) {
    await chrome.storage.local.set({ serviceKey: { keyId, publicKey } });
  }
  return knownKey();
}

/**
 * @param {object} value
 * @param {ServiceKey} serviceKey
 * @returns {Promise<Envelope>}
 */
export async function seal(value, { keyId, publicKey }) {
  const { subtle } = crypto;
  const raw = Uint8Array.from(atob(publicKey), (character) => character.charCodeAt(0));
  const theirs = await subtle.importKey("raw", raw, CURVE, false, []);
  const ours = await subtle.generateKey(CURVE, false, ["deriveBits"]);
  const secret = await subtle.deriveBits({ name: "ECDH", public: theirs }, ours.privateKey, 256);
  const key = await subtle.deriveKey(
    { name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info: INFO },
    await subtle.importKey("raw", secret, "HKDF", false, ["deriveKey"]),
    { name: "AES-GCM", length: 256 },
    false,
    ["encrypt"],
  );
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const ciphertext = await subtle.encrypt(
    { name: "AES-GCM", iv },
    key,
    new TextEncoder().encode(JSON.stringify(value)),
  );
  const parts = new Blob([await subtle.exportKey("raw", ours.publicKey), iv, ciphertext]);
  return { v: 1, keyId, sealed: toBase64(new Uint8Array(await parts.arrayBuffer())) };
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  const chunk = 8192;
  let binary = "";
  for (let start = 0; start < bytes.length; start += chunk) {
    binary += String.fromCharCode(...bytes.subarray(start, start + chunk));
  }
  return btoa(binary);
}
