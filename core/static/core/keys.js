// Idempotency keys. A write keeps its key until the server has answered it, so sending it again has one effect.

const unanswered = new Map();

/** `crypto.randomUUID` is missing on plain HTTP. */
export const makeKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Return the key of a write, which `description` tells from any other by its method, address and body. */
export function getKey(description) {
  if (!unanswered.has(description)) unanswered.set(description, makeKey());
  return unanswered.get(description);
}

/** No answer, a failure, an ended session and a rate limit all leave it unknown whether an earlier try was done. */
export function settleKey(description, status) {
  if (status && status < 500 && status !== 401 && status !== 429) unanswered.delete(description);
}

addEventListener("pageshow", () => unanswered.clear());
