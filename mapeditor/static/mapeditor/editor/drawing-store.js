// The store holds the current drawing, with its undo and redo history. It fires `change` after each edit.

import { isEqual } from "../drawing.js";

const MAX_STEPS = 500;

export class DrawingStore extends EventTarget {
  // A step holds only the fields that it changed, so undoing a stroke leaves a name that was typed since.
  #undoSteps = [];
  #redoSteps = [];

  constructor(drawing) {
    super();
    this.drawing = drawing;
  }

  get canUndo() {
    return this.#undoSteps.length > 0;
  }

  get canRedo() {
    return this.#redoSteps.length > 0;
  }

  /** Call `listener(drawing)` now, and after each change. */
  watch(listener) {
    this.addEventListener("change", () => listener(this.drawing));
    listener(this.drawing);
  }

  /** Change fields without an undo step, because a text field has its own undo. */
  set(fields) {
    this.drawing = { ...this.drawing, ...fields };
    this.dispatchEvent(new Event("change"));
  }

  /** Replace the drawing, as one step that can be undone. */
  commit(drawing) {
    const step = Object.entries(drawing).filter(([field, value]) => !isEqual(value, this.drawing[field]));
    if (!step.length) return;
    this.#redoSteps = [];
    this.#undoSteps = this.#undoSteps.slice(1 - MAX_STEPS);
    this.#applyStep(Object.fromEntries(step), this.#undoSteps);
  }

  undo() {
    if (this.canUndo) this.#applyStep(this.#undoSteps.pop(), this.#redoSteps);
  }

  redo() {
    if (this.canRedo) this.#applyStep(this.#redoSteps.pop(), this.#undoSteps);
  }

  #applyStep(step, reverseSteps) {
    reverseSteps.push(Object.fromEntries(Object.keys(step).map((field) => [field, this.drawing[field]])));
    this.set(step);
  }
}
