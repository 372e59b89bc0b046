// The server draws the table and decides every rule. This script follows it, keeps the picked cards, and sends them.

import { redraw } from "../club/redraw.js";
import { followTable, isGone, runAction, write } from "../club/table.js";
import { request } from "../core/api.js";
import { announce, confirmFirst, showRefusal } from "../core/feedback.js";
import { sleep } from "../core/live.js";
import { animateFlights } from "./flights.js";
import { getPicks, groupMarketCamels, setPicks, toQuery } from "./picks.js";

// The player has this long to see their own move before a quick bot's answer is drawn.
const OWN_MOVE_MS = 700;
// The play button stops describing the previous picks after this long.
const PREVIEW_WAIT_MS = 1000;

const byId = (id) => document.getElementById(id);
const findPanelAboveMat = () => document.querySelector("#scene > .panel");
const bar = document.querySelector(".move-bar");
const title = document.title;
let state = JSON.parse(byId("state").textContent);
let latestPreviewId = 0;
// This is the move that was last sent, until the table shows it: its `picks`, and a function to call then.
let sentMove = null;
let botMayShowAt = 0;

async function showNews(next, signal) {
  if (state.botsTurn) await sleep(Math.max(0, botMayShowAt - performance.now()), signal);
  if (!signal.aborted) showState(next);
}

function showState(next) {
  const [before, hadPanel] = [state, findPanelAboveMat()];
  let picks = next.round === before.round ? getPicks() : [];
  // Our turn was played, here or in another tab, even if its answer was lost. Only cards picked since then stay.
  if (before.myTurn && next.moves !== before.moves) {
    picks = picks.filter(({ id }) => sentMove?.picks.every((sent) => sent.id !== id));
    sentMove?.onShown();
    sentMove = null;
  }
  state = next;
  botMayShowAt = performance.now() + OWN_MOVE_MS;
  redraw(next.parts, ".pick input");
  setPicks(picks);
  updateTitleAndButtons();
  updatePlayButton();
  if (hadPanel) scrollHandIntoView();
  // A loss on time ends the game without a move.
  if (next.moves === before.moves && next.finished === before.finished)
    return announce(document.querySelector("#count .notice")?.textContent ?? next.status);
  showRefusal(bar, "");
  if (next.finished) showRefusal(byId("resign"), "");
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

async function updatePlayButton() {
  const [button, picks, previewId] = [byId("play"), getPicks(), ++latestPreviewId];
  if (!button) return;
  const show = ({ label, ready }) => {
    if (previewId !== latestPreviewId) return;
    if (button.textContent !== label) button.textContent = label;
    button.ariaDisabled = !ready;
  };
  if (!picks.length) return show({ label: button.dataset.idle, ready: false });
  const showPlainLabel = () => show({ label: gettext("Play the picked cards"), ready: state.myTurn });
  const patience = setTimeout(showPlainLabel, PREVIEW_WAIT_MS);
  await request("GET", `preview/?${toQuery(picks)}`).then(({ data }) => show(data), showPlainLabel);
  clearTimeout(patience);
}

// The button may still describe the previous tap, so the cards are sent whatever it says.
async function play() {
  const picks = getPicks();
  if (!picks.length) return;
  // A read may show the move while its own answer hangs.
  const shown = new Promise((onShown) => {
    sentMove = { picks, onShown };
  });
  await Promise.race([shown, write(`play/?${toQuery(picks)}`, { headers: { "If-Match": state.etag } })]);
}

async function showHint() {
  const { data } = await request("GET", "hint/", { action: true });
  if (data.etag !== state.etag || isGone()) return;
  setPicks(Object.entries(data.selection).flatMap(([name, cards]) => cards.map((value) => ({ name, value }))));
  await updatePlayButton();
  byId("play")?.focus({ preventScroll: true });
}

async function resign() {
  const confirmed = await confirmFirst(gettext("Resign, and lose the whole game?"), byId("resign").textContent);
  if (confirmed) await write("resign/");
}

for (const [id, work] of Object.entries({ play, hint: showHint, resign })) {
  byId(id)?.addEventListener("click", () => runAction(byId(id), work));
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

document.addEventListener("resumed", updatePlayButton);

if (!scrollY) scrollHandIntoView();
updateTitleAndButtons();
updatePlayButton();
followTable({ getState: () => state, showState, showNews, isPlaying: Boolean(byId("play")) });
