// The banner that shows a lost or slow connection, and the events that tell a page to catch up.

const RETRY_MS = 1500;
const SLOW_MS = 3000;
/** A request is given up after this long. A phone that changes network can leave one hanging for minutes. */
export const TIMEOUT_MS = 15_000;

const [offline, slow] = ["offline", "slow"].map((id) => document.getElementById(id));
const slowRequests = new Set();
let isWatching = false;

export const fire = (name, detail) => document.body.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));

export const isConnectionLost = () => isWatching;

/**
 * Show the banner until the server answers again. Then `reconnected` fires on the body, with `detail.wasDown`.
 * A `doubtful` loss, such as a 503 from a busy coach, is shown only if the health check fails too.
 */
export async function reportLostConnection(doubtful = false) {
  if (!doubtful) offline.hidden = false;
  if (isWatching) return;
  isWatching = true;
  if (doubtful && !(await isHealthy())) offline.hidden = false;
  do {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  } while (!(await isHealthy()));
  const wasDown = !offline.hidden;
  offline.hidden = true;
  isWatching = false;
  fire("reconnected", { wasDown });
}

/** Show a banner if an action takes long. Call the function that this returns when the action has ended. */
export function watchSlowness() {
  const timer = setTimeout(() => {
    slowRequests.add(timer);
    slow.hidden = false;
  }, SLOW_MS);
  return () => {
    clearTimeout(timer);
    slowRequests.delete(timer);
    slow.hidden = !slowRequests.size;
  };
}

async function isHealthy() {
  try {
    return (await fetch("/health", { cache: "no-store", signal: AbortSignal.timeout(SLOW_MS) })).ok;
  } catch {
    return false;
  }
}

// `resumed` fires whenever the page may have missed a change.
for (const name of ["reconnected", "logged-in"]) document.addEventListener(name, () => fire("resumed"));
addEventListener("focus", () => fire("resumed"));
addEventListener("pageshow", ({ persisted }) => persisted && fire("resumed"));
document.addEventListener("visibilitychange", () => document.hidden || fire("resumed"));
