// This script plays turns on a timer. The timer belongs to one tab, and follows it between the world's pages.

const [play, timer, pace] = ["play", "timer", "pace"].map((id) => document.getElementById(id));
const storageKey = `timer:${play.getAttribute("hx-post")}`;
let nextTurnTimeout;

const isRunning = () => timer.getAttribute("aria-pressed") === "true";

/** Start or stop the timer. The wait starts when a turn has ended, so slow turns never pile up. */
function setRunning(running) {
  clearTimeout(nextTurnTimeout);
  timer.setAttribute("aria-pressed", running);
  if (!running) return sessionStorage.removeItem(storageKey);
  sessionStorage.setItem(storageKey, pace.value);
  nextTurnTimeout = setTimeout(() => play.click(), pace.value * 1000);
}

timer.addEventListener("click", () => setRunning(!isRunning()));
pace.addEventListener("change", () => setRunning(isRunning()));

play.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  // The shell offers a login and then sends the turn again, so the timer waits for that.
  if (xhr.status === 401) return clearTimeout(nextTurnTimeout);
  // A refusal stops the timer. A lost connection or a busy database is temporary, and does not.
  const refused = xhr.status >= 400 && xhr.status < 502;
  setRunning(isRunning() && !refused);
});

document.addEventListener("logged-in", () => setRunning(isRunning()));
document.addEventListener("gone", () => setRunning(false));
document.querySelector("[data-stops-timer]")?.addEventListener("click", () => setRunning(false));

window.addEventListener("pageshow", () => {
  const storedPace = sessionStorage.getItem(storageKey);
  if (storedPace) pace.value = storedPace;
  setRunning(Boolean(storedPace));
});
