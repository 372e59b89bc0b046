// This module starts, follows and stops the tab's playtest, and finds it again after a reload.

import { request } from "../../core/api.js";
import { announce, showRefusal } from "../../core/feedback.js";
import { sleep } from "../../core/live.js";
import { parseJson } from "../../core/refusal.js";
import { isCtf, toMap } from "../../mapeditor/drawing.js";
import { byId, setup } from "../../mapeditor/editor/setup.js";
import { store } from "../../mapeditor/editor/workspace.js";
import { showHeat } from "./heat.js";
import { describeResult, showPlaytest } from "./playtest-report.js";

const ROUTE = "/api/playtests";
// The page's one waiting read follows the stored map, so a playtest is polled. A hidden tab goes on asking, since the
// server abandons a playtest that nobody reads.
const PAUSE_MS = 500;
const LONG_PAUSE_MS = 15_000;
const NOTE = `playtest:${setup.key}`;

const [start, stop] = [byId("playtest-start"), byId("playtest-stop")];
// This is `{ id, layout, hasTeams }` or null. It gains the server's `view` and its `etag` once they are known.
let playtest = readNote();
let reading = new AbortController();
let isSending = false;

const isRunning = () => playtest?.view?.status === "running";

/** Return all of a drawing that its games depend on. */
function describeLayout(drawing) {
  const items = Object.entries(drawing.items).map(([cell, { id, name }]) => [cell, id, name]);
  return JSON.stringify([isCtf(drawing), drawing.tiles, drawing.starts, items]);
}

function readNote() {
  try {
    return parseJson(sessionStorage.getItem(NOTE));
  } catch {
    return null;
  }
}

function remember(note) {
  playtest = note;
  try {
    sessionStorage.setItem(NOTE, JSON.stringify(note));
  } catch {
    // Without storage, the playtest is only lost to a reload.
  }
}

function draw() {
  const isStale = Boolean(playtest) && playtest.layout !== describeLayout(store.drawing);
  if (!isRunning() && document.activeElement === stop) start.focus({ preventScroll: true });
  start.ariaDisabled = isSending || isRunning();
  stop.ariaDisabled = isSending;
  showPlaytest(playtest?.view, { isStale, hasTeams: playtest?.hasTeams });
  showHeat(playtest?.view?.report, isStale);
}

function noteAnswer({ data, etag }) {
  const wasRunning = isRunning();
  playtest = { ...playtest, view: data, etag };
  draw();
  if (wasRunning && !isRunning()) announce(describeResult(data));
}

/** Drop any read that is under way, whose answer may be older than what the page shows, and read until the end. */
async function follow() {
  reading.abort();
  reading = new AbortController();
  const { signal } = reading;
  let pause = PAUSE_MS;
  while (playtest && (!playtest.view || isRunning()) && !signal.aborted) {
    try {
      const headers = playtest.etag ? { "If-None-Match": playtest.etag } : {};
      const answer = await request("GET", `${ROUTE}/${playtest.id}`, { headers, signal });
      if (answer.status === 200 && !signal.aborted) noteAnswer(answer);
      pause = PAUSE_MS;
    } catch (refusal) {
      // The shell's banners show a lost connection or an ended session, and then `resumed` starts the reading again.
      if (signal.aborted || refusal.status === 401) return;
      if (refusal.code === "PLAYTEST_NOT_FOUND") return forget();
      if (refusal.status === undefined) reportError(refusal);
      pause = Math.min(2 * pause, LONG_PAUSE_MS);
    }
    await sleep(document.hidden ? LONG_PAUSE_MS : pause, signal);
  }
}

function forget() {
  if (playtest?.view) showRefusal(start, gettext("This playtest is no longer on the server. Run another."));
  remember(null);
  draw();
}

function onPress(button, send) {
  button.addEventListener("click", async () => {
    if (button.ariaDisabled === "true") return;
    isSending = true;
    showRefusal(button, "");
    draw();
    try {
      await send();
    } catch (refusal) {
      if (refusal.code === "PLAYTEST_NOT_FOUND") forget();
      else showRefusal(button, refusal.message);
    }
    isSending = false;
    draw();
    follow();
  });
}

onPress(start, async () => {
  const { drawing } = store;
  // The labels are left out, so that typing a name between two tries does not make a second playtest.
  const body = { ...toMap({ ...drawing, name: "", description: "" }), games: byId("playtest-games").value };
  const answer = await request("POST", ROUTE, { body });
  remember({ id: answer.data.id, layout: describeLayout(drawing), hasTeams: isCtf(drawing) });
  noteAnswer(answer);
  announce(gettext("The playtest is running."));
});
start.disabled = false; // Until now, a click would have been lost.
onPress(stop, async () => noteAnswer(await request("POST", `${ROUTE}/${playtest.id}/stop`)));

store.watch(() => {
  showRefusal(start, "");
  draw();
});
document.addEventListener("resumed", follow);
follow();
