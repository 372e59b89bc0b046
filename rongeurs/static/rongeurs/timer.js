// Turns on a timer. It belongs to one tab, and follows it from one page of the world to the next.

const [play, timer, pace] = ["play", "timer", "pace"].map((id) => document.getElementById(id));
const key = `timer:${play.getAttribute("hx-post")}`;
let next;

const isRunning = () => timer.getAttribute("aria-pressed") === "true";

/** The wait starts when a turn has ended, so slow turns never pile up. */
function setRunning(running) {
  clearTimeout(next);
  timer.setAttribute("aria-pressed", running);
  if (!running) return sessionStorage.removeItem(key);
  sessionStorage.setItem(key, pace.value);
  next = setTimeout(() => play.click(), pace.value * 1000);
}

timer.addEventListener("click", () => setRunning(!isRunning()));
pace.addEventListener("change", () => setRunning(isRunning()));

play.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  // A lost connection or a busy database passes, and a refusal does not.
  const refused = xhr.status >= 400 && xhr.status < 502;
  setRunning(isRunning() && !refused);
});

document.querySelector("[data-stops-timer]")?.addEventListener("click", () => setRunning(false));

window.addEventListener("pageshow", () => {
  const kept = sessionStorage.getItem(key);
  if (kept) pace.value = kept;
  setRunning(Boolean(kept));
});
