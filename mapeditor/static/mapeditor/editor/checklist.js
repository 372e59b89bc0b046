// The checklist ticks or crosses each rule, and marks the cells that break it.

import { announce } from "../../core/feedback.js";
import { isInside, toCell } from "../drawing.js";
import { byId } from "./setup.js";

// The cells of these rules are the ones that were counted: none of them is wrong in itself.
const COUNTING_RULES = ["START_POINTS", "NOT_ENOUGH_ITEMS", "NOT_ENOUGH_FLOOR"];
// The reasons of these rules would only repeat them.
const PLAIN_RULES = ["NAME_MISSING", "DESCRIPTION_MISSING"];

/** Set up the checklist, and return the function that shows a report's problems, or that there is no report. */
export function setUpChecklist(board) {
  const list = byId("checklist");
  const verdict = byId("verdict");
  let problems = [];
  let isChecked = false;
  let chosen = null;

  const listProblemCells = (wanted) =>
    problems
      .filter(({ code }) => wanted(code))
      .flatMap(({ cells }) => cells.filter((place) => isInside(board.size, place)))
      .map((place) => toCell(board.size, place));

  function spotlight(code) {
    const cells = listProblemCells((each) => each === code);
    board.mark("spotlit", cells);
    board.element.classList.toggle("dimmed", cells.length > 0);
  }

  function choose(code) {
    chosen = code;
    for (const row of list.children) row.querySelector("button").ariaPressed = row.dataset.rule === code;
    spotlight(code);
  }

  for (const row of list.children) {
    const { rule } = row.dataset;
    row.addEventListener("pointerenter", ({ pointerType }) => pointerType === "mouse" && spotlight(chosen ?? rule));
    row.addEventListener("pointerleave", () => spotlight(chosen));
    row.querySelector("button").addEventListener("click", () => {
      choose(chosen === rule ? null : rule);
      if (!chosen) return;
      board.element.querySelector(".spotlit")?.scrollIntoView({ block: "nearest", inline: "nearest" });
      byId("viewport").scrollIntoView({ block: "nearest" });
    });
  }

  function showRow(row) {
    const problem = problems.find(({ code }) => code === row.dataset.rule);
    const unread = !isChecked || problems[0]?.code === "MALFORMED";
    row.dataset.state = problem ? "failed" : unread ? "unknown" : "passed";
    row.querySelector(".state").textContent = problem ? gettext("To mend:") : unread ? "" : gettext("Done:");
    const needsReason = problem && (problem.isRefused || !PLAIN_RULES.includes(problem.code));
    row.querySelector(".reason").textContent = needsReason ? problem.message : "";
    row.querySelector("button").hidden = !problem?.cells.length;
  }

  function showVerdict() {
    const count = problems.length;
    let [text, tone] = isChecked ? [gettext("The map is valid"), "good"] : [gettext("Not checked"), "warn"];
    if (count) [text, tone] = [interpolate(ngettext("%s problem", "%s problems", count), [count]), "bad"];
    if (verdict.textContent && verdict.textContent !== text) announce(text);
    verdict.textContent = text;
    verdict.className = `badge ${tone}`;
  }

  return (reported) => {
    isChecked = Boolean(reported);
    problems = reported ?? [];
    for (const row of list.children) showRow(row);
    showVerdict();
    const [counted, faulty] = [true, false].map((counts) =>
      listProblemCells((code) => COUNTING_RULES.includes(code) === counts),
    );
    board.mark("counted", counted);
    board.mark("faulty", faulty);
    choose(null);
  };
}
