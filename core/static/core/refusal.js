// A request's failure, as a sentence for the player.

import { fire, reportLostConnection } from "./connection.js";

export function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * `message` is a sentence for the player, and `status` is 0 when no answer came.
 * Making one also tells the shell, which watches a lost connection and notices that a game is gone.
 */
export class Refusal extends Error {
  constructor(status, body, { timedOut = false, waited = false, retryAfter = null } = {}) {
    super(describe(status, body, timedOut));
    this.status = status;
    this.code = body?.error;
    /** The server has asked for this long a pause. */
    this.retryMs = Number(retryAfter) * 1000 || 0;
    /** The cause is expected to go away by itself. */
    this.isPassing = !status || status >= 502;
    // A proxy may cut a request that waits, although the server is well.
    if (this.isPassing) reportLostConnection(timedOut || waited || status === 503);
    fire("refusal", this);
  }
}

function describe(status, body, timedOut) {
  if (timedOut) return gettext("The server has not answered. Try again: nothing will be done twice.");
  if (status === 401) return gettext("Log in to go on. Your work is still on this page.");
  if (Array.isArray(body)) return body.join(" ");
  if (body?.description) return body.description;
  if (status === 429) return gettext("The server is getting too many requests. Try again in a moment.");
  return status && status < 502
    ? gettext("The server gave an answer that this page cannot read.")
    : gettext("The server is out of reach. Try again once the connection is back.");
}
