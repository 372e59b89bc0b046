// Drawing with the keyboard, and the editor's shortcuts.

import { announce } from "../../core/feedback.js";
import { cellAt, placeOf } from "../drawing.js";
import { byId } from "./setup.js";

const FAR = 99;
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowRight: [0, 1],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  Home: [0, -FAR],
  End: [0, FAR],
  PageUp: [-FAR, 0],
  PageDown: [FAR, 0],
};

export function followKeyboard(hand) {
  const { board } = hand;
  const tool = () => (hand.readPen().tool === "hand" ? "brush" : hand.readPen().tool);
  let heldBy = null; // the key whose release ends the stroke

  function press(key, changes = { tool: tool() }) {
    heldBy = key;
    hand.press(changes);
  }

  function release() {
    heldBy = null;
    hand.release();
    announce(board.cells[hand.cursor].ariaLabel);
  }

  function step([down, right], dragging) {
    if (dragging && !hand.isDown) press("Shift");
    const { row, col } = placeOf(board.size, hand.cursor);
    const within = (index) => Math.min(board.size - 1, Math.max(0, index));
    hand.moveTo(cellAt(board.size, { row: within(row + down), col: within(col + right) }));
    board.cells[hand.cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** A rectangle takes one press for each corner, so that no key need be held. */
  function apply(key) {
    if (hand.isDown) return release();
    if (tool() !== "rectangle") return press(key);
    press(null);
    announce(gettext("Move to the opposite corner, and press again."));
  }

  board.element.addEventListener("keydown", (event) => {
    const { key, repeat } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in STEPS) step(STEPS[key], event.shiftKey);
    else if (key === " " || key === "Enter") repeat || apply(key);
    else if (key === "Delete" || key === "Backspace") repeat || press(key, { tool: "eraser" });
    else if (key === "Escape") hand.cancel();
    else return;
    event.preventDefault();
  });
  board.element.addEventListener("keyup", ({ key }) => key === heldBy && release());
  board.element.addEventListener("blur", () => hand.cancel());
}

/** Each shortcut presses a control of the page. One without Ctrl works only where nothing is being typed. */
export function offerShortcuts() {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || !event.key || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    const typing = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
    let control = null;
    if (event.ctrlKey || event.metaKey) {
      const undoing = typing ? {} : { z: event.shiftKey ? "redo" : "undo", y: "redo" };
      control = byId({ s: "save", ...undoing }[key]);
    } else if (!typing) {
      // On a French keyboard, the digits' keys give other characters.
      const wanted = event.code.match(/^Digit(\d)$/)?.[1] ?? key.toUpperCase();
      control = [...document.querySelectorAll("input[aria-keyshortcuts]")].find((c) => c.ariaKeyShortcuts === wanted);
    }
    if (!control) return;
    event.preventDefault();
    control.click();
  });
}
