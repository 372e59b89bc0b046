// The drawing in hand, with its undo and redo. It fires `change` whenever the drawing is another.

import { same } from "../drawing.js";

const MOST_STEPS = 500;

export class Desk extends EventTarget {
  // A step holds only the fields that it changed, so undoing a stroke leaves a name that was typed since.
  #past = [];
  #future = [];

  constructor(drawing) {
    super();
    this.drawing = drawing;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Call `listener(drawing)` now, and after each change. */
  watch(listener) {
    this.addEventListener("change", () => listener(this.drawing));
    listener(this.drawing);
  }

  /** Change fields without a step: a text field has its own undo. */
  set(fields) {
    this.drawing = { ...this.drawing, ...fields };
    this.dispatchEvent(new Event("change"));
  }

  /** Take up another drawing, as one step. */
  commit(drawing) {
    const step = Object.entries(drawing).filter(([field, value]) => !same(value, this.drawing[field]));
    if (!step.length) return;
    this.#future = [];
    this.#past = this.#past.slice(1 - MOST_STEPS);
    this.#take(Object.fromEntries(step), this.#past);
  }

  undo() {
    if (this.canUndo) this.#take(this.#past.pop(), this.#future);
  }

  redo() {
    if (this.canRedo) this.#take(this.#future.pop(), this.#past);
  }

  #take(step, wayBack) {
    wayBack.push(Object.fromEntries(Object.keys(step).map((field) => [field, this.drawing[field]])));
    this.set(step);
  }
}
