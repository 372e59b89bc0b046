// Following changes: a page keeps one read waiting at the server, which answers when what the page shows has changed.

import { request } from "./api.js";
import { TIMEOUT_MS } from "./connection.js";
import { showNotice } from "./feedback.js";

const WAIT_SECONDS = 25;
// `gap` is the least time between two redraws, and `pause` the time between two reads that the server did not hold.
const PACES = { table: { gap: 100, pause: 1000 }, list: { gap: 1000, pause: 3000 } };
const HIDDEN_PAUSE_MS = 15_000;
const LONGEST_PAUSE_MS = 30_000;
// A write's own answer usually shows its effect, so reading stops for this long to spare the server a second drawing.
const WRITE_MS = 1000;
// A browser opens six connections to a server for all its windows, and waiting may take this many of them.
const PLACES = 4;

let subject = null;
let reading = new AbortController();

/**
 * Follow something, in place of whatever the page followed before.
 *
 * - `locate()` gives the `url` to read and the `etag` that the page shows.
 * - `show({ data, text, etag, headers }, signal)` draws a newer state. If it takes its time, it must draw nothing once
 *   `signal` is aborted, since the answer has then been overtaken.
 * - `pace` is "table" or "list". With `whileHidden`, a hidden tab still asks now and then, without waiting.
 * - `onRefusal(refusal)` hears of each failure, which the shell has already seen. `headers` go with each read.
 */
export function follow(options) {
  subject = { pace: "table", ...options };
  restart();
}

export function unfollow() {
  subject = null;
  stop();
}

/** Drop the read that is under way, and read again after `delay`. Call this when the page has drawn a state itself. */
export function restart(delay = 0) {
  const signal = stop();
  sleep(delay, signal).then(() => keepReading(signal));
}

/** Call this as a write leaves, and `restart` when it is answered. If its answer hangs, a read shows its effect. */
export const makeWayForWrite = () => restart(WRITE_MS);

/** Read at once, and resolve when the page is up to date or the read has failed. */
export async function catchUp() {
  const signal = stop();
  if (subject) await read(signal, false).catch(() => null);
  keepReading(signal);
}

function stop() {
  reading.abort();
  reading = new AbortController();
  return reading.signal;
}

/** Resolve after `delay`, or as soon as `signal` is aborted. */
export function sleep(delay, signal) {
  return new Promise((resolve) => {
    if (!delay || signal.aborted) return resolve();
    const wake = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, delay);
    signal.addEventListener("abort", wake);
  });
}

async function keepReading(signal) {
  let failures = 0;
  while (subject && !signal.aborted) {
    if (document.hidden) {
      if (!subject.whileHidden) return;
      await sleep(HIDDEN_PAUSE_MS, signal);
      if (signal.aborted) return;
    }
    const { gap, pause } = PACES[subject.pace];
    const started = performance.now();
    let delay;
    try {
      const { isNews, wasHeld } = await takePlace((mayWait) => read(signal, mayWait));
      // A server that is shutting down answers the waiting at once, so even a held read is not repeated too soon.
      delay = isNews ? gap : Math.max(0, pause - (wasHeld ? performance.now() - started : 0));
      failures = 0;
    } catch (error) {
      // After a 401 the shell offers a login, and then `resumed` starts the reading again.
      if (signal.aborted || error.status === 401) return;
      if (error.status === undefined) reportError(error);
      delay = Math.min(pause * 2 ** failures++, LONGEST_PAUSE_MS);
      if (error.status === 429) {
        delay = error.retryMs || delay;
        showNotice(error.message, delay);
      }
    }
    await sleep(delay, signal);
  }
}

/** Call `work` with whether it may wait. Plain HTTP has no locks, so only hidden tabs make room there. */
async function takePlace(work) {
  if (document.hidden || !navigator.locks) return work(!document.hidden);
  for (let place = 0; place < PLACES; place++) {
    const result = await navigator.locks.request(`live-${place}`, { ifAvailable: true }, (lock) => lock && work(true));
    if (result) return result;
  }
  return work(false);
}

async function read(signal, mayWait) {
  signal.throwIfAborted();
  const { locate, show, onRefusal, headers } = subject;
  const { url, etag } = locate();
  const answer = await request("GET", url, {
    headers: { ...headers, ...(etag && { "If-None-Match": etag }), ...(mayWait && { Prefer: `wait=${WAIT_SECONDS}` }) },
    signal,
    waitMs: mayWait ? WAIT_SECONDS * 1000 : 0,
  }).catch((refusal) => {
    if (!signal.aborted) onRefusal?.(refusal);
    throw refusal;
  });
  signal.throwIfAborted();
  if (answer.status === 200) await show(answer, signal);
  return { isNews: locate().etag !== etag, wasHeld: answer.headers.has("Preference-Applied") };
}

document.addEventListener("resumed", () => (document.hidden && subject?.whileHidden ? catchUp() : restart()));
document.addEventListener("visibilitychange", () => document.hidden && restart());
// A read that waits on a network which has gone would hear nothing until its time is up.
for (const name of ["online", "offline"]) addEventListener(name, () => restart());
addEventListener("pagehide", stop);

document.addEventListener("gone", unfollow);

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb === "get") return;
  makeWayForWrite();
  // A page that is about to be left must not report, for instance, the deletion that it has just asked for.
  xhr.addEventListener("loadend", () => restart(/^hx-redirect:/im.test(xhr.getAllResponseHeaders()) ? TIMEOUT_MS : 0));
});
