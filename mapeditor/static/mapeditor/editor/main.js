// The editor, put together.

import { announce } from "../../core/feedback.js";
import { blank } from "../drawing.js";
import { offerImport } from "../importing.js";
import { Board } from "./board.js";
import { runChecklist } from "./checklist.js";
import { Desk } from "./desk.js";
import { runDetails } from "./details.js";
import { showFairness } from "./fairness.js";
import { Hand } from "./hand.js";
import { Keeper } from "./keeper.js";
import { followKeyboard, offerShortcuts } from "./keyboard.js";
import { readPen, runPalette } from "./palette.js";
import { followPointer } from "./pointer.js";
import { followReports } from "./reports.js";
import { runRevisions } from "./revisions.js";
import { runSaving } from "./saving.js";
import { byId, setup } from "./setup.js";

const desk = new Desk(blank(setup.size));
const keeper = new Keeper(desk);
const board = new Board();
const hand = new Hand(desk, board, readPen);
const showProblems = runChecklist(board);

followPointer(hand);
followKeyboard(hand);
offerShortcuts();
runPalette(desk, hand);
runDetails(desk);
runSaving(desk, keeper);
runRevisions(desk);

followReports(desk, ({ problems, fairness }) => {
  showProblems(problems);
  showFairness(board, fairness);
});

offerImport((drawing, fileName) => {
  const { name, description } = desk.drawing;
  desk.commit({ ...drawing, name: drawing.name || name || fileName, description: drawing.description || description });
  announce(gettext("The file is imported. Undo brings back what was here."));
});

byId("toggle-overlay").addEventListener("click", () => {
  byId("overlay").click();
  byId("viewport").scrollIntoView({ block: "nearest" });
});
byId("studio").addEventListener("submit", (event) => event.preventDefault());
