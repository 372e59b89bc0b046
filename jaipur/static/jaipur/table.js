// The table. The server draws it and decides every rule; this polls, keeps the picked cards, and sends them.

import { request } from "../core/api.js";
import { announce, confirmFirst, showRefusal } from "../core/feedback.js";
import { fly } from "./flights.js";
import { asQuery, follow, pick, picked } from "./picks.js";
import { redraw } from "./redraw.js";

const POLL_MS = 600;
// Once the game is over, only an offer of a rematch can come.
const SLOW_POLL_MS = 2000;

const byId = (id) => document.getElementById(id);
const bar = document.querySelector(".move-bar");
const title = document.title;
let state = JSON.parse(byId("state").textContent);
let previews = 0;
let sending = false;
let timer;

function show(next) {
  if (next.version <= state.version) return; // an answer that another has overtaken
  const [before, picks] = [state, picked()];
  state = next;
  redraw(next.parts);
  pick(next.round === before.round ? picks : []);
  dress();
  preview();
  if (next.moves === before.moves)
    return announce(document.querySelector("#count .notice")?.textContent ?? next.status);
  showRefusal(bar, "");
  announce(next.news);
  if (next.finished || next.round !== before.round) byId("count")?.focus();
  else fly(next.flights);
}

function dress() {
  document.title = state.myTurn ? `● ${state.status} · ${title}` : title;
  byId("hint")?.setAttribute("aria-disabled", !state.myTurn);
  for (const element of document.querySelectorAll("[data-while-playing]")) element.hidden = state.finished;
}

async function poll() {
  clearTimeout(timer);
  try {
    const { data } = await request("GET", "state/", { headers: { "If-None-Match": state.etag } });
    if (data) show(data);
  } catch (refusal) {
    // The game is deleted or the seat is no longer ours. A lost connection has the shell's banner, and comes back.
    if ([401, 403, 404].includes(refusal.status)) return showRefusal(bar, refusal.message);
  }
  pollLater();
}

function pollLater() {
  clearTimeout(timer);
  timer = setTimeout(poll, state.finished || document.hidden ? SLOW_POLL_MS : POLL_MS);
}

async function preview() {
  const [button, picks, asked] = [byId("play"), picked(), ++previews];
  if (!button) return;
  let answer = { label: button.dataset.idle, ready: false };
  try {
    if (picks.length) answer = (await request("GET", `preview/?${asQuery(picks)}`)).data;
  } catch (refusal) {
    answer.label = refusal.message;
  }
  if (asked !== previews) return;
  if (button.textContent !== answer.label) button.textContent = answer.label;
  button.ariaDisabled = !answer.ready;
}

/** One request at a time, with its refusal shown beside its button. */
async function press(button, work) {
  if (sending) return;
  sending = true;
  button.ariaBusy = true;
  showRefusal(button, "");
  try {
    await work();
  } catch (refusal) {
    if (refusal.code === "STALE_VERSION") await poll();
    showRefusal(button, refusal.message);
  }
  button.ariaBusy = null;
  sending = false;
}

// The button may still describe the previous tap, so the cards are sent whatever it says.
async function play() {
  const picks = picked();
  if (!picks.length) return;
  const { data } = await request("POST", `play/?${asQuery(picks)}`, { headers: { "If-Match": state.etag } });
  pick([]);
  show(data);
  preview();
  pollLater(); // time to see one's own move before a quick bot answers
}

async function hint() {
  const { data } = await request("GET", "hint/");
  if (data.etag !== state.etag) return;
  pick(Object.entries(data.selection).flatMap(([name, cards]) => cards.map((value) => ({ name, value }))));
  await preview();
  byId("play").focus({ preventScroll: true });
}

async function resign() {
  const sure = await confirmFirst(gettext("Resign, and lose the whole game?"), byId("resign").textContent);
  if (sure) show((await request("POST", "resign/")).data);
}

for (const [id, work] of Object.entries({ play, hint, resign })) {
  byId(id)?.addEventListener("click", () => press(byId(id), work));
}

byId("scene").addEventListener("change", ({ target }) => {
  follow(target);
  showRefusal(bar, "");
  preview();
});

byId("scene").addEventListener("keydown", ({ key, target }) => {
  if (!target.matches(".pick input")) return;
  if (key === "Enter") byId("play").click();
  if (key === "Escape") {
    pick([]);
    preview();
  }
});

document.addEventListener("visibilitychange", () => document.hidden || poll());
document.addEventListener("reconnected", preview);

// On a short screen the masthead makes way, so that the bar does not cover the hand.
const covered = document.querySelector(".mat").getBoundingClientRect().bottom > bar.getBoundingClientRect().top;
if (covered && !scrollY && !state.finished) byId("scene").scrollIntoView();
dress();
preview();
pollLater();
