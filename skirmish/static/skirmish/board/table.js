// The server decides every rule. This script acts out the moves that it sends, in order, and sends the player's.

import { redraw } from "../../club/redraw.js";
import { followTable, isGone, runAction, write } from "../../club/table.js";
import { announce, confirmFirst, showRefusal } from "../../core/feedback.js";
import { sleep } from "../../core/live.js";
import { actOut, clearAttack } from "./acting.js";
import { aim, labelCells, listen, offer } from "./aiming.js";
import { board, clearTrails, drawBoard } from "./board.js";
import { centre, scrollToBoard } from "./camera.js";
import { addToLog, clearLog } from "./log.js";
import { hideBanner, hideDice, showBanner } from "./overlays.js";
import { drawPanels } from "./panels.js";
import { byId, create, fillIn, readJson, scenery, toCell } from "./scenery.js";
import { listBudget } from "./words.js";

// The board speeds up with each move that it is behind beyond these.
const EASY_BACKLOG = 8;
// Acting moves out takes about this share of a clock that is running for this screen, at most.
const CLOCK_SHARE = 0.1;
const USUAL_MOVE_SECONDS = 0.7;
// A turn can end by itself, so a click that was meant for it must not land in the next player's.
const HANDOVER_MS = 500;
const DICE_MS = 2500;

const [controls, actions, endButton, skipButton] = ["controls", "actions", "end-turn", "skip"].map(byId);
const [start, title] = [readJson("start"), document.title];
// `state` is the newest that the server has sent. The board shows `field`, and has `queue` still to act out.
let { state, field } = start;
let queue = [...state.steps];
// This is set while moves are acted out, and aborting it skips them.
let acting = null;
// Skipping lasts for as long as bots play, since their moves may come in several answers.
let skipsBots = false;
let diceTimer;
let picked;
let onNews = null;
const drawnParts = { ...state.parts, ...(state.finished && { notices: null }) };

const isReady = () => state.myTurn && !acting;

function receive(next) {
  const steps = next.steps.filter(({ number }) => number > state.number);
  // Moves are missing after a long absence, and a restored backup can even take some back.
  const hasGap = next.number !== state.number + steps.length;
  if (next.number !== state.number) {
    showRefusal(controls, "");
    onNews?.();
  }
  state = next;
  if (hasGap) {
    queue = [];
    clearLog();
    clearTrails();
  }
  queue.push(...steps);
  drawPart("timing");
  document.title = state.myTurn ? `● ${state.words.status} · ${title}` : title;
  catchUp({ atOnce: hasGap });
}

async function catchUp({ atOnce = false } = {}) {
  if (acting) return atOnce && acting.abort();
  acting = new AbortController();
  if (atOnce || skipsBots) acting.abort();
  clearTimeout(diceTimer);
  const news = [];
  while (queue.length && !isGone()) {
    const [step, before] = [queue.shift(), field];
    const isOwn = state.held.includes(step.move.playerIndex);
    if (document.hidden) acting.abort();
    offer({ field, holders: state.words.holders, text: step.move.dice ? "" : step.move.text });
    if (!isOwn) skipButton.hidden = false;
    drawButtons();
    await actOut(step, before, { rate: chooseRate(), signal: acting.signal, isOwn });
    if (isGone()) return;
    draw(step.field);
    addToLog(step.move);
    if (step.move.action !== "end") news.push(step.move);
    const seat = field.currentPlayerIndex;
    if (seat !== before.currentPlayerIndex && !queue.length && state.myTurn) {
      hideDice();
      showBanner(seat, state.words.turns[seat], field.players[seat]);
      centre(field.players[seat]);
      if (isOwn) await sleep(HANDOVER_MS, acting.signal);
    }
  }
  acting = null;
  skipsBots &&= state.botsTurn;
  if (!isGone()) comeToRest(news);
}

function chooseRate() {
  const hurry = 1 + Math.max(0, queue.length - EASY_BACKLOG) / EASY_BACKLOG;
  if (!(state.myTurn && state.moveSeconds)) return hurry;
  return Math.max(hurry, ((queue.length + 1) * USUAL_MOVE_SECONDS) / (state.moveSeconds * CLOCK_SHARE));
}

function draw(next) {
  field = next;
  drawBoard(field);
  drawPanels(field, state);
}

function comeToRest(news) {
  const hadResult = Boolean(byId("result"));
  draw(state.field);
  keepFocus(() => {
    skipButton.hidden = true;
    for (const element of document.querySelectorAll("[data-while-playing]")) element.hidden = state.resigner === null;
  });
  offer({ field, holders: state.words.holders, choices: state.choices, text: chooseText(news) });
  labelCells();
  drawButtons();
  if (state.myTurn && news.length) centre(field.players[field.currentPlayerIndex]);
  diceTimer = setTimeout(clearAttack, DICE_MS);
  const hasNotice = drawPart("notices");
  const budget = state.myTurn ? listBudget(field).map(([text]) => text) : [];
  const status = `${[state.words.status, ...budget].join(", ")}.`;
  announce(
    [...news.map(({ text }) => text), status, hasNotice && byId("result")?.querySelector(".notice")?.textContent]
      .filter(Boolean)
      .join(" "),
  );
  if (state.finished && !hadResult) byId("result").focus();
  else if (hasNotice) scrollToBoard();
}

/** The log is out of sight on a phone, so the line under the board keeps the latest blow, once the advice is known. */
function chooseText(news) {
  const latest =
    news.findLast(({ target }) => state.held.includes(target)) ?? news.findLast(({ dice }) => dice) ?? news.at(-1);
  if (!state.myTurn || (latest && (latest.dice || field.round > 1)))
    return latest?.text ?? (state.finished ? "" : byId("goal").textContent);
  return matchMedia("(pointer: coarse)").matches
    ? gettext("Tap a lit cell, a door or a rival to see what would happen, and tap it again to do it.")
    : gettext("Point at a lit cell, a door or a rival to see what would happen, and click to do it.");
}

/** Draw a part that the server has rendered, unless it is as it was: a link in it may be half copied. */
function drawPart(name) {
  if (drawnParts[name] === state.parts[name]) return false;
  drawnParts[name] = state.parts[name];
  redraw({ [name]: state.parts[name] }, "#board");
  return true;
}

/** The buttons are the choices of the cell that has been picked, or else the actions that need no walk. */
function drawButtons() {
  const direct = state.choices.filter(({ action, path }) => action !== "walk" && !path.length);
  const shown = isReady() ? (picked ? state.choices.filter((each) => toCell(each) === toCell(picked)) : direct) : [];
  if (actions.shown?.length !== shown.length || shown.some((choice, index) => choice !== actions.shown[index])) {
    actions.shown = shown;
    keepFocus(() => actions.replaceChildren(...shown.map(createButton)));
  }
  endButton?.setAttribute("aria-disabled", !isReady());
  endButton?.classList.toggle("primary", isReady() && state.choices.every(({ action }) => action === "close"));
}

function createButton(choice) {
  const className = choice === picked || choice.action === "attack" ? "primary" : "";
  const label = choice.action === "attack" ? `${choice.label} · ${choice.tag}` : choice.label;
  const button = create("button", { type: "button", className, title: choice.detail }, label);
  button.addEventListener("click", () => play(choice.moves));
  button.addEventListener("pointerenter", ({ pointerType }) => {
    if (pointerType === "mouse" && !picked) aim(toCell(choice), { choice });
  });
  return button;
}

/** If `change` takes away the control that has the focus, the board gets it. */
function keepFocus(change) {
  const focused = document.activeElement;
  change();
  if (!focused.isConnected || focused.hidden) board.focus({ preventScroll: true });
}

/** Send a move, or a walk and the action at its end. Each is for the state that the player saw, and for no other. */
function play(moves) {
  if (!isReady()) return;
  const [seat, first] = [field.currentPlayerIndex, state.number];
  runAction(controls, async () => {
    for (const [index, body] of moves.entries()) {
      if (state.number !== first + index) return;
      // A read may show the move while its own answer hangs.
      const shown = new Promise((resolve) => {
        onNews = resolve;
      });
      await Promise.race([shown, send(seat, body, { "If-Match": state.etag })]);
    }
  });
}

const send = (seat, body, headers) => write(`../${seat}/play/?since=${state.number}`, { body, headers });
const endTurn = () => play([{ action: "end" }]);

function skip() {
  skipsBots = Boolean(acting);
  acting?.abort();
}

async function resign() {
  const seat = state.resigner;
  const question = fillIn(gettext("Resign, and take %(who)s out of the game for good?"), {
    who: scenery.players[seat].name,
  });
  if (await confirmFirst(question, byId("resign").textContent)) await send(seat, { action: "resign" });
}

listen({
  onPlay: ({ moves }) => play(moves),
  onPick: (choice) => {
    picked = choice;
    if (choice) hideBanner();
    drawButtons();
  },
  onEnd: endTurn,
  onEscape: skip,
});
endButton?.addEventListener("click", endTurn);
// A key that is held down would end one turn after another.
controls.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
skipButton.addEventListener("click", skip);
byId("resign")?.addEventListener("click", () => runAction(byId("resign"), resign));
byId("open-manual").addEventListener("click", () => byId("manual").setAttribute("open", ""));

start.log.forEach(addToLog);
draw(field);
centre(field.players[field.currentPlayerIndex], { atOnce: true });
receive(state);
if (!scrollY) scrollToBoard();
followTable({
  getState: () => state,
  getUrl: () => `state/?since=${state.number}`,
  showState: receive,
  isPlaying: state.resigner !== null,
});
