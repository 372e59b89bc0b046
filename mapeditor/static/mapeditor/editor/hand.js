// The stroke under way and the cell it is at, whether a pointer or the keyboard leads it.

import { line } from "./geometry.js";
import { byId } from "./setup.js";
import { reach, stroked } from "./strokes.js";

export class Hand {
  cursor = 0;
  #stroke = null;

  constructor(desk, board, readPen) {
    Object.assign(this, { desk, board, readPen });
    desk.watch((drawing) => {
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
    this.#show();
  }

  moveTo(cell) {
    if (cell !== this.cursor) this.#stroke?.path.push(...line(this.board.size, this.cursor, cell));
    this.cursor = cell;
    this.#show();
    const pen = this.readPen();
    const aiming = !this.isDown && pen.tool !== "hand";
    this.board.mark("aimed", aiming ? reach(this.desk.drawing, pen, [cell]) : []);
  }

  release() {
    const drawing = this.#drawing();
    this.#stroke = null;
    this.desk.commit(drawing);
  }

  cancel() {
    this.#stroke = null;
    this.#show();
  }

  #drawing() {
    return this.#stroke ? stroked(this.desk.drawing, this.#stroke.pen, this.#stroke.path) : this.desk.drawing;
  }

  #show() {
    const { board, cursor } = this;
    board.draw(this.#drawing());
    board.mark("cursor", [cursor]);
    board.mark("aimed", []);
    board.element.setAttribute("aria-activedescendant", board.cells[cursor].id);
    byId("readout").textContent = board.cells[cursor].ariaLabel;
  }
}
