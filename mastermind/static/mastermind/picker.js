// Playing `#picker` from the keyboard. It is a form with rows of radio buttons; `data-key` gives each one's digit.

const rowsOf = (picker) => [...picker.querySelectorAll("[role=radiogroup]")];
const chosenIn = (row) => row.querySelector(":checked");
const focusRow = (row) => (chosenIn(row) ?? row.querySelector("input")).focus();

/** The row that the next key acts on: the focused one, or else the first that is still open. */
function activeRow(rows) {
  return rows.find((row) => row.contains(document.activeElement)) ?? rows.find((row) => !chosenIn(row)) ?? rows[0];
}

/** A French keyboard gives its digits only with Shift, so the key's place counts too. */
function digitOf({ key, code }) {
  return /^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1];
}

function choose(input) {
  input.click();
  input.focus();
}

/** Do what a key asks, and say whether it was ours. */
function press(event, picker) {
  const rows = rowsOf(picker);
  const row = activeRow(rows);
  const neighbour = (step) => rows[rows.indexOf(row) + step] ?? row;
  const inputs = [...row.querySelectorAll("input")];
  const numbered = inputs.find((input) => input.dataset.key === digitOf(event));
  // Arrows scroll the page, and Enter presses a button, unless the player is in the picker or nowhere else.
  const inPicker = row.contains(event.target);
  const idle = event.target.matches("body, main");

  if (numbered) {
    choose(numbered);
    focusRow(neighbour(1));
  } else if (event.key === "Backspace") {
    const emptied = chosenIn(row) ? row : neighbour(-1);
    for (const input of emptied.querySelectorAll("input")) input.checked = false;
    focusRow(emptied);
    showDraft();
  } else if (event.key === "Enter" && (inPicker || idle)) {
    if (!event.repeat) picker.requestSubmit();
  } else if ((event.key === "ArrowDown" || event.key === "ArrowUp") && inPicker) {
    focusRow(neighbour(event.key === "ArrowDown" ? 1 : -1));
  } else if ((event.key === "ArrowRight" || event.key === "ArrowLeft") && (inPicker || idle)) {
    const at = inputs.indexOf(chosenIn(row));
    choose(inputs.at(event.key === "ArrowRight" ? (at + 1) % inputs.length : Math.max(at, 0) - 1));
  } else {
    return false;
  }
  return true;
}

/** Show on the board's current row what the picker holds so far. */
function showDraft() {
  const picker = document.getElementById("picker");
  const current = document.querySelector(".row.current");
  if (!picker) return;
  const values = rowsOf(picker).map((row) => chosenIn(row)?.value);
  if (picker.dataset.picks === "pegs") {
    current.querySelectorAll(".peg").forEach((peg, index) => {
      if (values[index]) peg.dataset.color = values[index];
      else delete peg.dataset.color;
    });
  } else {
    const [black, white] = values.map((count) => Number(count ?? 0));
    current.querySelectorAll(".pin").forEach((pin, index) => {
      pin.dataset.pin = index < black ? "black" : index < black + white ? "white" : "none";
    });
  }
}

document.addEventListener("keydown", (event) => {
  const picker = document.getElementById("picker");
  if (!picker || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog, select")) return;
  if (press(event, picker)) event.preventDefault();
});

document.addEventListener("change", showDraft);
document.addEventListener("htmx:afterSwap", showDraft);
showDraft();
