// The clock on a table. It counts in the server's time, so a browser whose own clock is wrong shows the right time left.

import { announce } from "../core/feedback.js";

const TICK_MS = 200;
const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

// This is the server's time less `performance.now()`. A reading is always late, so the largest is the most exact.
let offset = Number.NEGATIVE_INFINITY;
let wallOffset = Date.now() - performance.now();
let warnedDeadline = null;

function noteServerTime(time, readAt = performance.now()) {
  if (time) offset = Math.max(offset, time - readAt);
}

/** `performance.now()` may stand still while a computer sleeps, which shows as a jump of the time of day. */
function catchUpAfterSleep() {
  const jump = Date.now() - performance.now() - wallOffset;
  if (Math.abs(jump) < 2000) return;
  wallOffset += jump;
  const ask = () =>
    fetch("/health", { cache: "no-store" }).then(
      ({ headers }) => noteServerTime(Date.parse(headers.get("Date"))),
      () => setTimeout(ask, 3000),
    );
  ask();
}

function formatTime(seconds) {
  const pad = (number) => String(number).padStart(2, "0");
  const [days, hours] = [Math.floor(seconds / DAY), Math.floor((seconds % DAY) / HOUR)];
  const minutes = Math.floor((seconds % HOUR) / MINUTE);
  if (days) return interpolate(gettext("%(days)s d %(hours)s h"), { days, hours }, true);
  if (hours) return interpolate(gettext("%(hours)s h %(minutes)s min"), { hours, minutes: pad(minutes) }, true);
  return `${minutes}:${pad(seconds % MINUTE)}`;
}

class MoveClock extends HTMLElement {
  connectedCallback() {
    noteServerTime(Number(this.dataset.now));
    this.draw();
    if (this.dataset.deadline) this.timer = setInterval(() => this.draw(), TICK_MS);
  }

  disconnectedCallback() {
    clearInterval(this.timer);
  }

  draw() {
    const [whole, deadline] = [Number(this.dataset.seconds), Number(this.dataset.deadline)];
    const exact = deadline ? (deadline - offset - performance.now()) / 1000 : whole;
    const left = Math.max(0, Math.floor(exact));
    const isUrgent = Boolean(deadline) && left <= Math.min(whole / 2, Math.max(10, whole / 10));
    const text = formatTime(left);
    if (this.textContent !== text) this.textContent = text;
    this.classList.toggle("urgent", isUrgent);
    if (deadline) catchUpAfterSleep();
    // A screen reader hears one warning a move. On a very quick clock, it would only cover the opponent's move.
    if (isUrgent && left && "mine" in this.dataset && whole > 10 && warnedDeadline !== deadline) {
      warnedDeadline = deadline;
      announce(interpolate(gettext("Little time is left for your move: %(time)s."), { time: text }, true));
    }
  }
}

// The page's first clock was read when the page began to arrive, long before this script ran.
const [arrival] = performance.getEntriesByType("navigation");
noteServerTime(Number(document.querySelector("move-clock[data-now]")?.dataset.now), arrival?.responseStart);
customElements.define("move-clock", MoveClock);
