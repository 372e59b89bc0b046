// The table. The server draws it and decides every rule; this polls, keeps the picked cards, and sends them.

import { request } from "../core/api.js";
import { announce, confirmFirst, showRefusal } from "../core/feedback.js";
import { fly } from "./flights.js";
import { asQuery, follow, pick, picked } from "./picks.js";
import { redraw } from "./redraw.js";

const POLL_MS = 600;
// Once the game is over, only an offer of a rematch can come.
const SLOW_POLL_MS = 2000;
// A phone that changes network can leave a request hanging for minutes.
const PATIENCE_MS = 20_000;

const byId = (id) => document.getElementById(id);
const panelAbove = () => document.querySelector("#scene > .panel");
const bar = document.querySelector(".move-bar");
const title = document.title;
let state = JSON.parse(byId("state").textContent);
let previews = 0;
let sending = false;
let timer;

/** Ask for a newer state and show it. An answer that another has overtaken is left for the next poll to settle. */
async function update(method, path, options) {
  const asked = state;
  const { data } = await request(method, path, options);
  if (method === "POST") pick([]);
  if (data && state === asked) show(data);
}

function show(next) {
  const [before, picks, hadPanel] = [state, picked(), panelAbove()];
  state = next;
  redraw(next.parts);
  pick(next.round === before.round ? picks : []);
  dress();
  preview();
  if (hadPanel) uncoverHand();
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

/** On a short screen the masthead makes way, so that the bar does not cover the hand. A panel is read first. */
function uncoverHand() {
  const covered = document.querySelector(".mat").getBoundingClientRect().bottom - bar.getBoundingClientRect().top;
  if (covered > 0 && !panelAbove()) scrollBy(0, covered);
}

async function poll() {
  clearTimeout(timer);
  try {
    await update("GET", "state/", {
      headers: { "If-None-Match": state.etag },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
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
  await update("POST", `play/?${asQuery(picks)}`, { headers: { "If-Match": state.etag } });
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
  if (sure) await update("POST", "resign/");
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

if (!scrollY) uncoverHand();
dress();
preview();
pollLater();
