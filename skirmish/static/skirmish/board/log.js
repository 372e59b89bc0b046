// The moves in words, the latest first.

import { byId, copyFigure, create, fillIn } from "./scenery.js";

const MOST_LINES = 200;
const list = byId("journal").querySelector("ol");
let heading = null;

export function clearLog() {
  list.replaceChildren();
  heading = null;
}

/** The end of a turn is left out, since the next line shows it. */
export function addToLog(move) {
  if (move.action === "end") return;
  if (heading?.dataset.round !== String(move.round)) {
    heading = create("li", { className: "eyebrow" }, fillIn(gettext("Round %(round)s"), move));
    heading.dataset.round = move.round;
    list.prepend(heading);
  }
  const line = create("li", {}, copyFigure(move.playerIndex), create("span", {}, move.text));
  line.classList.toggle("notable", move.action !== "walk" || Boolean(move.taken));
  line.classList.toggle("decisive", Boolean(move.returnedTo || move.reason || move.taken?.some(({ flag }) => flag)));
  heading.after(line);
  while (list.children.length > MOST_LINES) list.lastChild.remove();
}
