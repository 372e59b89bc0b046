// The grid, the figures on it, and the marks that are laid over them.

import { markEdges } from "./edges.js";
import { byId, create, findAt, scenery, toCell } from "./scenery.js";

const { size } = scenery;
const [sheet, tags] = [byId("sheet"), byId("tags")];
const trails = [...document.querySelectorAll("#lines .trail")];
const numbers = [...Array(size).keys()];
const rows = numbers.map(() => create("div", { role: "row" }));

export const board = byId("board");
export const pieces = [...document.querySelectorAll(".piece")];
export const cells = rows.flatMap((parent, row) =>
  numbers.map((col) => parent.appendChild(create("div", { role: "gridcell", id: `cell-${row}-${col}` }))),
);

sheet.style.setProperty("--size", size);
board.append(...rows);
// Both images of each door are fetched at once, so that none is blank the first time it swings.
for (const src of new Set(scenery.cells.flat().map(([, image]) => image))) create("img", { src });

/** Return the tile that a cell now shows, and its image. */
export const getTile = (field, cell) => scenery.cells[cell][findAt(field.doors, cell)?.open ? 1 : 0];

export function drawBoard(field) {
  drawGround(field);
  markEdges(field);
  sheet.dataset.seat = field.currentPlayerIndex;
  field.players.forEach((player, seat) => {
    const piece = pieces[seat];
    piece.hidden = Boolean(player.left);
    piece.classList.toggle("to-move", field.winners?.includes(seat) ?? seat === field.currentPlayerIndex);
    piece.querySelector(".carried").hidden = !player.hasFlag;
    drawHealth(piece, player.health);
    put(piece, player);
  });
}

export function drawGround(field) {
  const things = new Map(field.items.map((item) => [toCell(item), scenery.items[item.effect].image]));
  if (field.flag) things.set(toCell(field.flag), scenery.flag.image);
  const starts = new Map(field.players.map(({ start }, seat) => [toCell(start), scenery.players[seat].startImage]));
  const goal = field.players.find(({ hasFlag }) => hasFlag)?.start;
  cells.forEach((element, cell) => {
    element.classList.toggle("goal", Boolean(goal) && cell === toCell(goal));
    const layers = [
      [things.get(cell), "100%"],
      [starts.get(cell), "62%"],
      [getTile(field, cell)[1], "100% 100%"],
    ].filter(([image]) => image);
    if (element.dataset.look === layers.join()) return;
    element.dataset.look = layers.join();
    element.style.backgroundImage = layers.map(([image]) => `url("${image}")`).join();
    element.style.backgroundSize = layers.map(([, width]) => width).join();
  });
}

export function drawHealth(holder, health) {
  holder.querySelector(".health").style.setProperty("--share", health / scenery.rules.health);
}

export function put(element, { row, col }) {
  element.style.setProperty("--row", row);
  element.style.setProperty("--col", col);
}

/** Light the cells that can be played, and write the odds over each rival that can be attacked. */
export function markChoices(choices) {
  for (const element of board.querySelectorAll("[data-choice]")) delete element.dataset.choice;
  for (const choice of choices) cells[toCell(choice)].dataset.choice ??= choice.action;
  removeTags("attack");
  for (const choice of choices) if (choice.action === "attack") addTag("attack", choice, choice.tag);
}

export function addTag(kind, place, text) {
  const tag = create("div", { className: `tag ${kind}` }, create("span", {}, text));
  tag.classList.toggle("top-row", place.row === 0);
  tag.classList.toggle("first-column", place.col === 0);
  tag.classList.toggle("last-column", place.col === size - 1);
  put(tags.appendChild(tag), place);
}

export function removeTags(...kinds) {
  for (const kind of kinds) for (const tag of tags.querySelectorAll(`.${kind}`)) tag.remove();
}

const toPoints = (places) => places.map(({ row, col }) => `${col + 0.5},${row + 0.5}`).join(" ");

export function drawPath(places) {
  for (const line of document.querySelectorAll("#lines .path")) line.setAttribute("points", toPoints(places));
}

/** A trail shows where a player has walked since its turn began. */
export function extendTrail(seat, places) {
  trails[seat].setAttribute("points", `${trails[seat].getAttribute("points") ?? ""} ${toPoints(places)}`);
}

export function clearTrails(seats = trails.keys()) {
  for (const seat of seats) trails[seat].removeAttribute("points");
}
