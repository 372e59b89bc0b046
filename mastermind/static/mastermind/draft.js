// The draft is what `#picker` holds: a value, or undefined, for each of its rows of radio buttons.
// This module shows it on the board, and keeps it through every request and every redrawing of the table.

export const getPicker = () => document.getElementById("picker");
export const listRows = () => [...document.querySelectorAll("#picker [role=radiogroup]")];
export const getCheckedInput = (row) => row.querySelector(":checked");
export const focusRow = (row) => (getCheckedInput(row) ?? row.querySelector("input")).focus();

const readDraft = () => listRows().map((row) => getCheckedInput(row)?.value);
const picksPegs = () => getPicker()?.dataset.picks === "pegs";
const findFocusedRow = () => listRows().findIndex((row) => row.contains(document.activeElement));

// `sent` has the values and the row number of the last submission, until the board shows it.
let sent = null;
// While a submission travels, the picker holds the next draft. If it fails, that draft waits in `nextDraft`.
let isSending = false;
let nextDraft = [];
// These rows were changed since the last request left, so a hint does not overwrite them.
const editedRows = new Set();
let beforeSwap = null;

function writeDraft(values) {
  listRows().forEach((row, index) => {
    for (const input of row.querySelectorAll("input")) input.checked = input.value === values[index];
  });
  showDraft();
}

/** Show on the board's current row what is being sent, or else what the picker holds so far. */
function showDraft() {
  if (!getPicker()) return;
  const current = document.querySelector(".row.current");
  const values = isSending ? sent.values : readDraft();
  if (picksPegs()) {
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

function startSending(xhr) {
  const values = readDraft();
  if (!(picksPegs() ? values.every(Boolean) : values.some(Boolean))) return;
  sent = { values, number: Number(document.querySelector(".row.current .turn").textContent) };
  isSending = true;
  writeDraft(nextDraft);
  if (findFocusedRow() >= 0) focusFirstOpenRow();
  xhr.addEventListener("loadend", stopSending);
}

/** Put what was sent back in the picker, ready to be sent again. */
function stopSending() {
  if (!isSending) return;
  isSending = false;
  nextDraft = readDraft();
  writeDraft(sent.values);
}

function forgetSent() {
  sent = null;
  nextDraft = [];
}

function focusFirstOpenRow() {
  focusRow(listRows().find((row) => !getCheckedInput(row)) ?? listRows().at(-1));
}

/** The answer to a guess may have been lost, so the board itself says whether it was played. */
function isSentOnBoard() {
  const pegs = document.querySelectorAll(".row.played")[sent.number - 1]?.querySelectorAll(".peg") ?? [];
  return sent.values.every((color, index) => pegs[index]?.dataset.color === color);
}

function restorePegs({ draft, focusedRow }) {
  const wasPlayed = sent && isSentOnBoard();
  const isHint = "hint" in getPicker().dataset;
  if (isHint) writeDraft(readDraft().map((color, index) => (editedRows.has(index) ? draft[index] : color)));
  else writeDraft(wasPlayed && String(draft) === String(sent.values) ? nextDraft : draft);
  if (wasPlayed || isHint) forgetSent();
  if (focusedRow < 0) return;
  if (wasPlayed) focusFirstOpenRow();
  else focusRow(listRows()[focusedRow]);
}

/** A row that is being corrected comes with its own pins, and only a new one takes those that were typed ahead. */
function restorePins({ wasSending }) {
  if (wasSending && nextDraft.some(Boolean) && !readDraft().some(Boolean)) {
    writeDraft(nextDraft);
    focusFirstOpenRow();
  }
  forgetSent();
  showDraft();
}

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  editedRows.clear();
  if (requestConfig.elt === getPicker()) startSending(xhr);
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  const wasSending = isSending;
  stopSending();
  beforeSwap = { draft: readDraft(), focusedRow: findFocusedRow(), wasSending };
});

document.addEventListener("htmx:afterSwap", () => {
  if (!getPicker()) forgetSent();
  else if (picksPegs()) restorePegs(beforeSwap);
  else restorePins(beforeSwap);
});

document.addEventListener("change", ({ target }) => {
  const index = listRows().findIndex((row) => row.contains(target));
  if (index < 0) return;
  editedRows.add(index);
  if (!isSending && String(readDraft()) !== String(sent?.values)) nextDraft = [];
  showDraft();
});

showDraft();
