// This module handles drawing with the keyboard, and the editor's shortcuts.

import { announce } from "../../core/feedback.js";
import { toCell, toPosition } from "../drawing.js";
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

export function setUpKeyboard(painter) {
  const { board } = painter;
  const getTool = () => (painter.readPen().tool === "hand" ? "brush" : painter.readPen().tool);
  let strokeKey = null; // Releasing this key ends the stroke.

  function press(key, changes = { tool: getTool() }) {
    strokeKey = key;
    painter.press(changes);
  }

  function release() {
    strokeKey = null;
    painter.release();
    announce(board.cells[painter.cursor].ariaLabel);
  }

  function moveCursor([down, right], dragging) {
    if (dragging && !painter.isDown) press("Shift");
    const { row, col } = toPosition(board.size, painter.cursor);
    const clamp = (index) => Math.min(board.size - 1, Math.max(0, index));
    painter.moveTo(toCell(board.size, { row: clamp(row + down), col: clamp(col + right) }));
    board.cells[painter.cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Start or end a stroke. A rectangle takes one press for each corner, so that no key need be held. */
  function toggleStroke(key) {
    if (painter.isDown) return release();
    if (getTool() !== "rectangle") return press(key);
    press(null);
    announce(gettext("Move to the opposite corner, and press again."));
  }

  board.element.addEventListener("keydown", (event) => {
    const { key, repeat } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in STEPS) moveCursor(STEPS[key], event.shiftKey);
    else if (key === " " || key === "Enter") repeat || toggleStroke(key);
    else if (key === "Delete" || key === "Backspace") repeat || press(key, { tool: "eraser" });
    else if (key === "Escape") painter.cancel();
    else return;
    event.preventDefault();
  });
  board.element.addEventListener("keyup", ({ key }) => key === strokeKey && release());
  board.element.addEventListener("blur", () => painter.cancel());
}

/** Each shortcut presses a control of the page. One without Ctrl works only where nothing is being typed. */
export function setUpShortcuts() {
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
