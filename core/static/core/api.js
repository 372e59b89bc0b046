// Calling the server from a page's own script.

import { TIMEOUT_MS, watchSlowness } from "./connection.js";
import { getCsrfToken } from "./csrf.js";
import { getKey, settleKey } from "./keys.js";
import { parseJson, Refusal } from "./refusal.js";
import { offerLogin } from "./session.js";

// A slow link must have the time to carry the body: this allows for 20 kB a second.
const BYTES_A_MS = 20;

/**
 * Send JSON, or a Blob as it is, and resolve to `{ status, data, etag, text, headers }`. A 304 has no data.
 * Any failure throws a `Refusal`, except that aborting `signal` throws its AbortError.
 *
 * An `action` is what the player has just asked for, which by default is anything but a GET. It shows a banner when it
 * is slow, and offers a login and goes on when the session has ended. Sent again after a lost answer, it has the same
 * `Idempotency-Key`. `waitMs` is how long the server may hold the request on purpose.
 */
export async function request(method, path, { body, headers, signal, waitMs = 0, action = method !== "GET" } = {}) {
  const content = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  const write = action && !(content instanceof Blob) ? `${method} ${path} ${content}` : null;
  const sendingMs = Math.round((content?.size ?? content?.length ?? 0) / BYTES_A_MS);
  const timeout = AbortSignal.timeout(TIMEOUT_MS + sendingMs + waitMs);
  const stopWatching = action ? watchSlowness() : null;
  let response;
  let text;
  try {
    response = await fetch(path, {
      method,
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      cache: "no-store",
      body: content,
      headers: {
        Accept: "application/json",
        "Accept-Language": document.documentElement.lang,
        "X-CSRFToken": getCsrfToken(),
        ...(write && { "Idempotency-Key": getKey(write) }),
        ...headers,
      },
    });
    text = await response.text();
  } catch (error) {
    if (signal?.aborted && signal.reason.name === "AbortError") throw error;
    throw new Refusal(0, null, { timedOut: timeout.aborted || signal?.aborted, waited: waitMs > 0 });
  } finally {
    stopWatching?.();
  }
  settleKey(write, response.status);
  if (response.status === 401 && action && (await offerLogin())) {
    return request(method, path, { body, headers, signal, action });
  }
  if (response.status >= 400) {
    const retryAfter = response.headers.get("Retry-After");
    throw new Refusal(response.status, parseJson(text), { waited: waitMs > 0, retryAfter });
  }
  return {
    status: response.status,
    data: parseJson(text),
    etag: response.headers.get("ETag"),
    text,
    headers: response.headers,
  };
}
