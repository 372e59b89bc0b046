// Calling the server from a page's own script.

import { connectionLost } from "./connection.js";

export const csrfToken = () => document.querySelector("meta[name=csrf-token]").content;

/** What `request` throws. `message` is a sentence for the player; `status` is 0 when the server is out of reach. */
export class Refusal extends Error {
  constructor(status, body) {
    const fallback = status
      ? gettext("The server gave an answer that this page cannot read.")
      : gettext("The server is out of reach. Try again once the connection is back.");
    super(Array.isArray(body) ? body.join(" ") : (body?.description ?? fallback));
    this.status = status;
    this.code = body?.error;
    if (!status || status >= 502) connectionLost(status === 503);
  }
}

export function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Send JSON (or a Blob as it is) and resolve to `{ status, data, etag }`. A 304 is a success with no data. */
export async function request(method, path, { body, headers, signal } = {}) {
  let response;
  let text;
  try {
    response = await fetch(path, {
      method,
      signal,
      cache: "no-store",
      body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
      headers: {
        Accept: "application/json",
        "Accept-Language": document.documentElement.lang,
        "X-CSRFToken": csrfToken(),
        ...headers,
      },
    });
    text = await response.text();
  } catch (error) {
    throw error.name === "AbortError" ? error : new Refusal(0);
  }
  if (response.status >= 400) throw new Refusal(response.status, parseJson(text));
  return { status: response.status, data: parseJson(text), etag: response.headers.get("ETag") };
}
