// The server draws the table and decides every rule. This script polls, keeps the picked cards, and sends them.

import { request } from "../core/api.js";
import { announce, confirmFirst, showRefusal } from "../core/feedback.js";
import { animateFlights } from "./flights.js";
import { getPicks, groupMarketCamels, setPicks, toQuery } from "./picks.js";
import { redraw } from "./redraw.js";

const POLL_MS = 600;
// Once the game is over, only an offer of a rematch can come.
const SLOW_POLL_MS = 2000;
// A phone that changes network can leave a request hanging for minutes.
const POLL_TIMEOUT_MS = 20_000;

const byId = (id) => document.getElementById(id);
const findPanelAboveMat = () => document.querySelector("#scene > .panel");
const bar = document.querySelector(".move-bar");
const title = document.title;
let state = JSON.parse(byId("state").textContent);
let latestPreviewId = 0;
let sending = false;
let timer;

/** Ask for a newer state and show it. An answer that another has overtaken is left for the next poll to settle. */
async function fetchState(method, path, options) {
  const stateWhenSent = state;
  const { data } = await request(method, path, options);
  if (method === "POST") setPicks([]);
  if (data && state === stateWhenSent) showState(data);
}

function showState(next) {
  const [before, picks, hadPanel] = [state, getPicks(), findPanelAboveMat()];
  state = next;
  redraw(next.parts);
  setPicks(next.round === before.round ? picks : []);
  updateTitleAndButtons();
  updatePlayButton();
  if (hadPanel) scrollHandIntoView();
  if (next.moves === before.moves)
    return announce(document.querySelector("#count .notice")?.textContent ?? next.status);
  showRefusal(bar, "");
  announce(next.news);
  if (next.finished || next.round !== before.round) byId("count")?.focus();
  else animateFlights(next.flights);
}

function updateTitleAndButtons() {
  document.title = state.myTurn ? `● ${state.status} · ${title}` : title;
  byId("hint")?.setAttribute("aria-disabled", !state.myTurn);
  for (const element of document.querySelectorAll("[data-while-playing]")) element.hidden = state.finished;
}

/** Scroll on a short screen, so that the bar does not cover the hand, unless a panel above must be read first. */
function scrollHandIntoView() {
  const covered = document.querySelector(".mat").getBoundingClientRect().bottom - bar.getBoundingClientRect().top;
  if (covered > 0 && !findPanelAboveMat()) scrollBy(0, covered);
}

async function poll() {
  clearTimeout(timer);
  try {
    await fetchState("GET", "state/", {
      headers: { "If-None-Match": state.etag },
      signal: AbortSignal.timeout(POLL_TIMEOUT_MS),
    });
  } catch (refusal) {
    // The game is deleted or the seat is no longer ours. A lost connection only shows the shell's banner.
    if ([401, 403, 404].includes(refusal.status)) return showRefusal(bar, refusal.message);
  }
  schedulePoll();
}

function schedulePoll() {
  clearTimeout(timer);
  timer = setTimeout(poll, state.finished || document.hidden ? SLOW_POLL_MS : POLL_MS);
}

async function updatePlayButton() {
  const [button, picks, previewId] = [byId("play"), getPicks(), ++latestPreviewId];
  if (!button) return;
  let answer = { label: button.dataset.idle, ready: false };
  try {
    if (picks.length) answer = (await request("GET", `preview/?${toQuery(picks)}`)).data;
  } catch (refusal) {
    answer.label = refusal.message;
  }
  if (previewId !== latestPreviewId) return;
  if (button.textContent !== answer.label) button.textContent = answer.label;
  button.ariaDisabled = !answer.ready;
}

/** Run a button's request, unless one is under way, and show its refusal beside the button. */
async function runButtonAction(button, work) {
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
  const picks = getPicks();
  if (!picks.length) return;
  await fetchState("POST", `play/?${toQuery(picks)}`, { headers: { "If-Match": state.etag } });
  updatePlayButton();
  schedulePoll(); // The player gets time to see their own move before a quick bot answers.
}

async function showHint() {
  const { data } = await request("GET", "hint/");
  if (data.etag !== state.etag) return;
  setPicks(Object.entries(data.selection).flatMap(([name, cards]) => cards.map((value) => ({ name, value }))));
  await updatePlayButton();
  byId("play").focus({ preventScroll: true });
}

async function resign() {
  const confirmed = await confirmFirst(gettext("Resign, and lose the whole game?"), byId("resign").textContent);
  if (confirmed) await fetchState("POST", "resign/");
}

for (const [id, work] of Object.entries({ play, hint: showHint, resign })) {
  byId(id)?.addEventListener("click", () => runButtonAction(byId(id), work));
}

byId("scene").addEventListener("change", ({ target }) => {
  groupMarketCamels(target);
  showRefusal(bar, "");
  updatePlayButton();
});

byId("scene").addEventListener("keydown", ({ key, target }) => {
  if (!target.matches(".pick input")) return;
  if (key === "Enter") byId("play").click();
  if (key === "Escape") {
    setPicks([]);
    updatePlayButton();
  }
});

document.addEventListener("visibilitychange", () => document.hidden || poll());
document.addEventListener("reconnected", updatePlayButton);

if (!scrollY) scrollHandIntoView();
updateTitleAndButtons();
updatePlayButton();
schedulePoll();
