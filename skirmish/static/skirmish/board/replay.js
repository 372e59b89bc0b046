// A replay shows the step that its slider is on. One step forward is acted out, and any other jump is drawn at once.

import { isGone } from "../../club/table.js";
import { request } from "../../core/api.js";
import { announce, showRefusal } from "../../core/feedback.js";
import { sleep } from "../../core/live.js";
import { actOut, showTraces } from "./acting.js";
import { labelCells, offer } from "./aiming.js";
import { drawBoard } from "./board.js";
import { centre, scrollToBoard } from "./camera.js";
import { addToLog, clearLog } from "./log.js";
import { drawPanels } from "./panels.js";
import { byId, fillIn, readJson } from "./scenery.js";

const LOG_LENGTH = 25;
const GAP_MS = 120;
// Browsers refuse a page that rewrites its address many times a second.
const ADDRESS_MS = 400;
const BOTS_MS = 700;

// Bots may still be playing, so each batch tells how far the game has gone.
let { steps: firstSteps, words, last, finished, result } = readJson("start");
const [controls, playButton, speed, moment, scores] = ["controls", "play", "speed", "moment", "scores"].map(byId);
const slider = document.querySelector("#stepper input");
const playLabel = playButton.textContent;
const steps = new Map(firstSteps.map((step) => [step.number, step]));
let shown = null;
let isPlaying = false;
let isBusy = false;
let acting = new AbortController();
let addressTimer;

const isLoaded = (number) => steps.has(number) && steps.has(Math.max(number - 1, 0));

/** Follow the slider, one request or one move at a time, however fast it is dragged. */
async function followSlider() {
  if (isBusy) return;
  isBusy = true;
  try {
    while (!isGone() && (slider.valueAsNumber !== shown || isPlaying)) {
      if (slider.valueAsNumber === shown && shown === last) {
        await waitForBots();
        continue;
      }
      if (slider.valueAsNumber === shown) slider.stepUp();
      const number = slider.valueAsNumber;
      if (isLoaded(number)) await show(number);
      else await load(number);
    }
  } catch (refusal) {
    setPlaying(false);
    showRefusal(controls, refusal.message);
  }
  isBusy = false;
}

async function waitForBots() {
  await load(last);
  if (shown !== last) return;
  if (finished) showEnd();
  else await sleep(BOTS_MS, new AbortController().signal);
}

async function load(number) {
  const { data } = await request("GET", `steps/?step=${number}${scores.hidden ? "&result" : ""}`, { action: true });
  for (const step of data.steps) steps.set(step.number, step);
  ({ words, last, finished, result } = data);
  slider.max = last;
  showRefusal(controls, "");
  // A restored backup may hold a shorter game under the same address.
  if (!isLoaded(number)) {
    slider.value = shown;
    setPlaying(false);
  }
}

async function show(number) {
  const [step, before] = [steps.get(number), steps.get(number - 1)?.field];
  const text = step.move?.text ?? gettext("The players take their places.");
  acting = new AbortController();
  const pace = { rate: Number(speed.value), signal: acting.signal };
  if (shown !== null && number === shown + 1) {
    offer({ field: before, holders: words.holders, text: step.move.dice ? "" : text });
    await actOut(step, before, pace);
    if (isGone()) return;
    addToLog(step.move);
  } else {
    centre(step.field.players[step.move?.playerIndex ?? step.field.currentPlayerIndex], { atOnce: true });
    showTraces(step, before);
    writeLog(number);
  }
  shown = number;
  drawBoard(step.field);
  drawPanels(step.field, { words });
  offer({ field: step.field, holders: words.holders, text });
  moment.textContent = fillIn(gettext("Move %(number)s of %(last)s"), { number, last });
  slider.ariaValueText = moment.textContent;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `?step=${number}`), ADDRESS_MS);
  if (finished && number === last) showEnd();
  if (isPlaying) return sleep(GAP_MS / pace.rate, pace.signal);
  labelCells();
  announce(text);
}

/** Write the moves that lead to this step, as far back as they are at hand. */
function writeLog(number) {
  let first = number;
  while (number - first < LOG_LENGTH && steps.get(first - 1)?.move) first--;
  clearLog();
  for (let each = Math.max(first, 1); each <= number; each++) addToLog(steps.get(each).move);
}

function showEnd() {
  setPlaying(false);
  if (!result) return;
  scores.innerHTML = result;
  scores.hidden = false;
}

function setPlaying(value) {
  isPlaying = value;
  playButton.textContent = isPlaying ? gettext("Pause") : playLabel;
}

slider.addEventListener("input", () => {
  setPlaying(false);
  acting.abort();
  followSlider();
});

playButton.addEventListener("click", () => {
  setPlaying(!isPlaying);
  if (isPlaying && finished && slider.valueAsNumber === last) slider.value = 0;
  if (!isPlaying) labelCells();
  followSlider();
});

document.addEventListener("resumed", followSlider);
const playsAtOnce = new URLSearchParams(location.search).has("play");
await followSlider();
if (!scrollY) scrollToBoard();
if (playsAtOnce && !isPlaying) playButton.click();
