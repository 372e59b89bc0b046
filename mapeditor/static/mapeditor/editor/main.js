// This is the editor's entry point, which creates its parts and connects them.

import { announce } from "../../core/feedback.js";
import { setUpImport } from "../importing.js";
import { setUpChecklist } from "./checklist.js";
import { setUpDetails } from "./details.js";
import { showFairness } from "./fairness.js";
import { setUpKeyboard, setUpShortcuts } from "./keyboard.js";
import { Painter } from "./painter.js";
import { readPen, setUpPalette } from "./palette.js";
import { setUpPointer } from "./pointer.js";
import { watchReports } from "./reports.js";
import { setUpRevisions } from "./revisions.js";
import { SaveTracker } from "./save-tracker.js";
import { setUpSaving } from "./saving.js";
import { byId } from "./setup.js";
import { board, store } from "./workspace.js";

const saveTracker = new SaveTracker(store);
const painter = new Painter(store, board, readPen);
const showProblems = setUpChecklist(board);

setUpPointer(painter);
setUpKeyboard(painter);
setUpShortcuts();
setUpPalette(store, painter);
setUpDetails(store);
setUpSaving(store, saveTracker);
setUpRevisions(store, saveTracker);

watchReports(store, (report) => {
  showProblems(report?.problems);
  showFairness(board, report?.fairness);
});

setUpImport((drawing, fileName) => {
  const { name, description } = store.drawing;
  store.commit({ ...drawing, name: drawing.name || name || fileName, description: drawing.description || description });
  announce(gettext("The file is imported. Undo brings back what was here."));
});

byId("toggle-overlay").addEventListener("click", () => {
  byId("overlay").click();
  byId("viewport").scrollIntoView({ block: "nearest" });
});
byId("studio").addEventListener("submit", (event) => event.preventDefault());
