// Pointing at a cell, by mouse, touch or keyboard: what is there, what playing it would do, and playing it.

import { addTag, board, cells, drawPath, markChoices, removeTags } from "./board.js";
import { centre, reveal } from "./camera.js";
import { cards } from "./panels.js";
import { byId, create, findAt, scenery, toCell, toPlace } from "./scenery.js";
import { describeContent, describePlace, describePlayer } from "./words.js";

const STEPS = { ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowDown: [1, 0], ArrowLeft: [0, -1] };

const line = byId("aim");
let view = null;
let aimed = null;
let pointerType = "";
let listeners = {};

const getMover = () => view.field.players[view.field.currentPlayerIndex];
const findCell = ({ target }) => cells.indexOf(target);

/** `onPlay(choice)` is called to play a choice, and `onPick(choice)` when one is picked, or none, but not yet played. */
export function listen(given) {
  listeners = given;
}

/** Offer these choices on this position. The line under the board says `text` while nothing is pointed at. */
export function offer({ field, holders, choices = [], text }) {
  view = { field, holders, choices, text };
  markChoices(choices);
  aim(null);
}

/** Give each cell its name for screen readers. This is done only once the board is at rest. */
export function labelCells() {
  cells.forEach((element, cell) => {
    const choice = findAt(view.choices, cell);
    const parts = [describePlace(view.field, cell), describeContent(view.field, cell, view.holders)];
    const label = [...parts, choice && `${choice.label}. ${choice.detail}`].filter(Boolean).join(" ");
    if (element.ariaLabel !== label) element.ariaLabel = label;
  });
  if (board.matches(":focus-visible")) cells[toCell(getMover())].classList.add("aimed");
}

/** Show a choice's path, its cost or its odds, or only what the cell holds. */
export function aim(cell, { isPicked = false, choice = findAt(view.choices, cell) } = {}) {
  aimed = cell;
  board.querySelector(".aimed")?.classList.remove("aimed");
  cells[cell]?.classList.add("aimed");
  drawPath(choice?.path.length ? [getMover(), ...choice.path] : []);
  removeTags("walk");
  if (choice?.action === "walk") addTag("walk", choice, choice.tag);
  if (cell === null) line.textContent = view.text;
  else if (choice) line.replaceChildren(create("b", {}, `${choice.label}.`), ` ${describeChoice(choice)}`);
  else line.textContent = describeContent(view.field, cell, view.holders) || describePlace(view.field, cell);
  if (cell === null || isPicked) board.setAttribute("aria-activedescendant", cells[cell ?? toCell(getMover())].id);
  listeners.onPick?.(isPicked ? choice : undefined);
}

/** A rival's card already shows all about it, whereas an item's effect is told nowhere else. */
function describeChoice(choice) {
  const content = choice.action === "walk" ? describeContent(view.field, toCell(choice), view.holders) : "";
  return `${choice.detail} ${content}`.trim();
}

function pick(cell) {
  aim(cell, { isPicked: true });
  reveal(toPlace(cell));
}

function play(cell) {
  const choice = findAt(view.choices, cell);
  if (choice) listeners.onPlay(choice);
}

/** List the players, the flag, the items, the doors and the mover's start, the nearest first. */
function listLandmarks() {
  const [{ players, flag, items, doors }, mover] = [view.field, getMover()];
  const measure = ({ row, col }) => Math.abs(row - mover.row) + Math.abs(col - mover.col);
  const groups = [players.filter(({ left }) => !left), flag ? [flag] : [], [mover.start], items, doors];
  return [...new Set(groups.flatMap((places) => places.toSorted((a, b) => measure(a) - measure(b)).map(toCell)))];
}

board.addEventListener("pointerdown", (event) => {
  pointerType = event.pointerType;
});

board.addEventListener("pointermove", (event) => {
  const cell = findCell(event);
  if (event.pointerType === "mouse" && cell >= 0 && cell !== aimed) aim(cell);
});

board.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && aim(null));

board.addEventListener("click", (event) => {
  const [cell, isMouse] = [findCell(event), pointerType === "mouse"];
  pointerType = "";
  // The second click of a double click would walk through the door that the first has opened.
  if (cell < 0 || (isMouse && event.detail > 1)) return;
  if (isMouse || cell === aimed) play(cell);
  else aim(cell, { isPicked: true });
});

board.addEventListener("focus", () => board.matches(":focus-visible") && aimed === null && labelCells());

board.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const [key, cell] = [event.key.length === 1 ? event.key.toLowerCase() : event.key, aimed ?? toCell(getMover())];
  if (key in STEPS) {
    const [{ row, col }, [down, right]] = [toPlace(cell), STEPS[key]];
    const clamp = (index) => Math.min(Math.max(index, 0), scenery.size - 1);
    pick(toCell({ row: clamp(row + down), col: clamp(col + right) }));
  } else if (key === "n") {
    const landmarks = listLandmarks();
    pick(landmarks.at((landmarks.indexOf(cell) + (event.shiftKey ? -1 : 1)) % landmarks.length));
  } else if (key === "Escape") {
    listeners.onEscape?.();
    pick(toCell(getMover()));
  } else if (key === "Enter" || key === " ") {
    if (!event.repeat) play(cell);
  } else if (key === "e") {
    if (!event.repeat) listeners.onEnd?.();
  } else return;
  event.preventDefault();
});

cards.forEach((card, seat) => {
  card.addEventListener("click", () => {
    const player = view.field.players[seat];
    aim(player.left ? null : toCell(player), { choice: null });
    // A tap on this cell must still show its choice before it plays it.
    aimed = null;
    line.textContent = describePlayer(view.field, seat, view.holders[seat]);
    centre(player);
  });
});
