// The banner that shows a lost connection, and the watch that takes it down again.

const banner = document.getElementById("offline");
const RETRY_MS = 1500;

let watching = false;

/**
 * Show the banner until the server answers again; then `reconnected` fires on the body.
 * A `doubtful` loss, such as a 503 from a busy coach, is shown only if the health check fails too.
 */
export async function connectionLost(doubtful = false) {
  if (watching) return;
  watching = true;
  banner.hidden = doubtful && (await isHealthy());
  do {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  } while (!(await isHealthy()));
  banner.hidden = true;
  watching = false;
  document.body.dispatchEvent(new Event("reconnected", { bubbles: true }));
}

async function isHealthy() {
  try {
    return (await fetch("/health", { cache: "no-store" })).ok;
  } catch {
    return false;
  }
}
