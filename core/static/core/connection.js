// The banner that shows a lost connection, and the watch that takes it down again.

const banner = document.getElementById("offline");
const RETRY_MS = 1500;

/** Show the banner until the server answers again; then `reconnected` fires on the body. */
export async function connectionLost() {
  if (!banner.hidden) return;
  banner.hidden = false;
  do {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  } while (!(await isHealthy()));
  banner.hidden = true;
  document.body.dispatchEvent(new Event("reconnected", { bubbles: true }));
}

async function isHealthy() {
  try {
    return (await fetch("/health", { cache: "no-store" })).ok;
  } catch {
    return false;
  }
}
