// This module adds keyboard play to `#picker`, a form with rows of radio buttons. `data-key` is each button's digit.

import { focusRow, getCheckedInput, getPicker, listRows } from "./draft.js";

/** Return the row that the next key acts on: the focused one, or else the first that is still open. */
function getActiveRow(rows) {
  return (
    rows.find((row) => row.contains(document.activeElement)) ?? rows.find((row) => !getCheckedInput(row)) ?? rows[0]
  );
}

/** Return the key's digit. A French keyboard types digits only with Shift, so the key's position counts too. */
function readDigit({ key, code }) {
  return /^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1];
}

function choose(input) {
  input.click();
  input.focus();
}

/** Act on a key, and return whether the picker uses it. */
function handleKey(event, picker) {
  const rows = listRows();
  const row = getActiveRow(rows);
  const getNeighbour = (step) => rows[rows.indexOf(row) + step] ?? row;
  const inputs = [...row.querySelectorAll("input")];
  const digitInput = inputs.find((input) => input.dataset.key === readDigit(event));
  // Arrows scroll the page, and Enter presses a button, unless the player is in the picker or nowhere else.
  const inPicker = row.contains(event.target);
  const nothingFocused = event.target.matches("body, main");

  if (digitInput) {
    choose(digitInput);
    focusRow(getNeighbour(1));
  } else if (event.key === "Backspace") {
    const rowToClear = getCheckedInput(row) ? row : getNeighbour(-1);
    for (const input of rowToClear.querySelectorAll("input")) input.checked = false;
    focusRow(rowToClear);
    rowToClear.dispatchEvent(new Event("change", { bubbles: true }));
  } else if (event.key === "Enter" && (inPicker || nothingFocused)) {
    if (!event.repeat) picker.requestSubmit();
  } else if ((event.key === "ArrowDown" || event.key === "ArrowUp") && inPicker) {
    focusRow(getNeighbour(event.key === "ArrowDown" ? 1 : -1));
  } else if ((event.key === "ArrowRight" || event.key === "ArrowLeft") && (inPicker || nothingFocused)) {
    const index = inputs.indexOf(getCheckedInput(row));
    choose(inputs.at(event.key === "ArrowRight" ? (index + 1) % inputs.length : Math.max(index, 0) - 1));
  } else {
    return false;
  }
  return true;
}

document.addEventListener("keydown", (event) => {
  const picker = getPicker();
  if (!picker || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog, select")) return;
  if (handleKey(event, picker)) event.preventDefault();
});
