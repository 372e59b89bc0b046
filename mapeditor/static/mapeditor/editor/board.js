// The board is the grid on screen. It redraws only the cells whose images have changed.

import { toCell, toPosition } from "../drawing.js";
import { listNeighbours } from "./geometry.js";
import { getPieceKind } from "./pieces.js";
import { byId, fillIn, setup } from "./setup.js";

const createElement = (tag, properties) => Object.assign(document.createElement(tag), properties);
// Every image is fetched at once, so that no wall is blank the first time it takes a shape.
const pictures = new Map(Object.entries(setup.images).map(([name, src]) => [name, createElement("img", { src })]));

export class Board {
  element = byId("board");
  cells = [];
  size = 0;
  #drawn = null;
  #marks = new Map();

  draw(drawing) {
    if (drawing.size !== this.size) this.#build(drawing.size);
    const before = this.#drawn;
    this.#drawn = drawing;
    const samePieces = before?.starts === drawing.starts && before.items === drawing.items;
    const repainted = (cell) => drawing.tiles[cell] !== before.tiles[cell];
    const every = [...this.cells.keys()];
    const stale = samePieces
      ? every.filter(repainted).flatMap((cell) => [cell, ...listNeighbours(this.size, cell)])
      : every;
    for (const cell of stale) if (cell !== null) this.#drawCell(drawing, cell);
  }

  #drawCell(drawing, cell) {
    const element = this.cells[cell];
    const layers = [choosePieceImage(drawing, cell), chooseTileImage(drawing, cell)].filter(Boolean);
    if (element.dataset.look === layers.join(" ")) return;
    element.dataset.look = layers.join(" ");
    element.style.backgroundImage = layers.map((name) => `url("${pictures.get(name).src}")`).join();
    element.ariaLabel = describeCell(drawing, cell);
  }

  /** Give these cells a class, and take it from all others. */
  mark(name, cells) {
    for (const cell of this.#marks.get(name) ?? []) this.cells[cell].classList.remove(name);
    for (const cell of cells) this.cells[cell].classList.add(name);
    this.#marks.set(name, cells);
  }

  /** Lay an element over the whole grid. It zooms with the grid, and strokes pass through it. */
  addLayer(layer) {
    layer.classList.add("layer");
    this.element.after(layer);
  }

  /** Return the cell under a pointer, or the nearest one when a stroke strays outside. */
  cellUnder({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    const index = (offset) => Math.min(this.size - 1, Math.max(0, Math.floor((offset / width) * this.size)));
    return toCell(this.size, { row: index(clientY - top), col: index(clientX - left) });
  }

  #build(size) {
    const numbers = [...Array(size).keys()];
    const rows = numbers.map(() => createElement("div", { role: "row" }));
    this.size = size;
    this.#drawn = null;
    this.#marks.clear();
    this.cells = rows.flatMap((parent, row) =>
      numbers.map((col) => parent.appendChild(createElement("div", { role: "gridcell", id: `cell-${row}-${col}` }))),
    );
    this.element.replaceChildren(...rows);
    this.element.parentElement.style.setProperty("--size", size);
    for (const ruler of document.querySelectorAll(".ruler")) {
      ruler.replaceChildren(...numbers.map((number) => createElement("span", { textContent: number })));
    }
  }
}

function chooseTileImage({ size, tiles }, cell) {
  const mask = listNeighbours(size, cell).reduce((sum, side, bit) => sum + (tiles[side] === "wall" ? 2 ** bit : 0), 0);
  return setup.tiling[tiles[cell]][mask];
}

function choosePieceImage(drawing, cell) {
  const kind = getPieceKind(drawing, cell);
  if (kind !== "start") return kind && (kind === "flag" ? kind : `item-${kind}`);
  const numbered = `start-${drawing.starts.indexOf(cell) + 1}`;
  return pictures.has(numbered) ? numbered : kind;
}

function describeCell(drawing, cell) {
  const kind = getPieceKind(drawing, cell);
  const start = fillIn(gettext("Start point %(number)s"), { number: drawing.starts.indexOf(cell) + 1 });
  const piece = { start, flag: gettext("Flag"), ...setup.itemNames }[kind];
  const content = [setup.tileNames[drawing.tiles[cell]], piece].filter(Boolean).join(", ");
  return fillIn(gettext("Row %(row)s, column %(col)s: %(content)s"), { ...toPosition(drawing.size, cell), content });
}
