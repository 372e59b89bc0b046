// What the script of any game's table does: following its state, and sending a write that has one effect.

import { request } from "../core/api.js";
import { fire } from "../core/connection.js";
import { showRefusal } from "../core/feedback.js";
import { catchUp, follow, makeWayForWrite, restart } from "../core/live.js";

let table = null;
let wasDeleted = false;

export const isGone = () => wasDeleted;

/**
 * `getState()` gives the newest state that the page has, with its `etag` and `finished`. `showState(state)` takes the
 * answer to a write, and `showNews(state, signal)` that of a read of `getUrl()`.
 */
export function followTable(options) {
  table = { getUrl: () => "state/", showNews: options.showState, ...options };
  follow({
    locate: () => ({ url: table.getUrl(), etag: table.getState().etag }),
    show: ({ data }, signal) => table.showNews(data, signal),
    // The title of a hidden tab tells a player that it is their turn.
    whileHidden: table.isPlaying,
    // A rematch can be refused with the same code, so only this read proves that the seat is lost.
    onRefusal: ({ code }) => code === "SEAT_TOKEN_REQUIRED" && fire("refusal", { code: "SEAT_LOST" }),
  });
}

/** Send a write and show its answer, unless a read has overtaken it. */
export async function write(path, options) {
  const stateWhenSent = table.getState();
  makeWayForWrite();
  try {
    const { data } = await request("POST", path, options);
    if (table.getState() === stateWhenSent && !wasDeleted) table.showState(data);
  } finally {
    restart();
  }
}

/** Run a control's request, unless its last one is under way, and show its refusal beside the control. */
export async function runAction(control, work) {
  if (control.ariaBusy) return;
  control.ariaBusy = true;
  showRefusal(control, "");
  try {
    await work();
  } catch (refusal) {
    // The table may be out of date. If the game is over, its result says all that there is to say.
    if (!refusal.isPassing) await catchUp();
    const staleMessage = gettext("The game had moved on, so nothing more was played. Look at the table again.");
    const message = refusal.code === "STALE_VERSION" ? staleMessage : refusal.message;
    if (!table.getState().finished) showRefusal(control, message);
  }
  control.ariaBusy = null;
}

document.addEventListener("gone", () => {
  wasDeleted = true;
});
