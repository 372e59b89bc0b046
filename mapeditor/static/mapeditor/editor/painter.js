// The painter holds the cursor and the stroke under way, whether a pointer or the keyboard drives them.

import { listLine } from "./geometry.js";
import { byId } from "./setup.js";
import { applyStroke, listStrokeCells } from "./strokes.js";

export class Painter {
  cursor = 0;
  #stroke = null;

  constructor(store, board, readPen) {
    Object.assign(this, { store, board, readPen });
    store.watch((drawing) => {
      this.cursor = Math.min(this.cursor, drawing.tiles.length - 1);
      this.cancel();
    });
  }

  get isDown() {
    return this.#stroke !== null;
  }

  /** Start a stroke at the cursor. */
  press(changes = {}) {
    this.#stroke = { pen: { ...this.readPen(), ...changes }, path: [this.cursor] };
    this.#render();
  }

  moveTo(cell) {
    if (cell !== this.cursor) this.#stroke?.path.push(...listLine(this.board.size, this.cursor, cell));
    this.cursor = cell;
    this.#render();
    const pen = this.readPen();
    const aiming = !this.isDown && pen.tool !== "hand";
    this.board.mark("aimed", aiming ? listStrokeCells(this.store.drawing, pen, [cell]) : []);
  }

  release() {
    const drawing = this.#previewDrawing();
    this.#stroke = null;
    this.store.commit(drawing);
  }

  cancel() {
    this.#stroke = null;
    this.#render();
  }

  #previewDrawing() {
    return this.#stroke ? applyStroke(this.store.drawing, this.#stroke.pen, this.#stroke.path) : this.store.drawing;
  }

  #render() {
    const { board, cursor } = this;
    board.draw(this.#previewDrawing());
    board.mark("cursor", [cursor]);
    board.mark("aimed", []);
    board.element.setAttribute("aria-activedescendant", board.cells[cursor].id);
    byId("readout").textContent = board.cells[cursor].ariaLabel;
  }
}
