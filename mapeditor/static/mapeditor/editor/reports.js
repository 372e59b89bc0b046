// This module keeps the server's report in step with the drawing.

import { request } from "../../core/api.js";
import { showRefusal } from "../../core/feedback.js";
import { toMap } from "../drawing.js";
import { byId, setup } from "./setup.js";

// This pause is long enough for the next letter of a word, and too short to be felt after a stroke.
const PAUSE_MS = 80;
// The report on an earlier drawing stays for this long, so that the checklist does not flicker at each stroke.
const GRACE_MS = 1500;

const isMalformed = ({ problems }) => problems[0]?.code === "MALFORMED";

async function postReport(drawing) {
  const body = { ...toMap(drawing), _id: setup.key };
  return (await request("POST", "/api/maps/report", { body, action: false })).data;
}

/** The server reads no map whose name it refuses, so the other rules are then checked without the name. */
async function fetchReport(drawing) {
  const report = await postReport(drawing);
  if (!isMalformed(report)) return report;
  const unnamed = await postReport({ ...drawing, name: "" });
  if (isMalformed(unnamed)) return unnamed;
  const { message } = report.problems[0];
  const explain = (problem) => (problem.code === "NAME_MISSING" ? { ...problem, message, isRefused: true } : problem);
  return { ...unnamed, problems: unnamed.problems.map(explain) };
}

/**
 * Call `show(report)` for each drawing that is still current when its report comes, and `show(null)` while the server
 * is not answering. One request runs at a time.
 */
export function watchReports(store, show) {
  const checklist = byId("checklist");
  let pending = false;

  async function requestReport() {
    if (pending) return;
    pending = true;
    checklist.ariaBusy = true;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const { drawing } = store;
    const timer = setTimeout(() => show(null), GRACE_MS);
    try {
      const report = await fetchReport(drawing);
      showRefusal(checklist, "");
      if (drawing === store.drawing) {
        show(report);
        checklist.ariaBusy = false;
      }
    } catch (refusal) {
      show(null);
      showRefusal(checklist, refusal.message);
    }
    clearTimeout(timer);
    pending = false;
    if (drawing !== store.drawing) requestReport();
  }

  store.watch(requestReport);
  for (const event of ["resumed", "refused"]) document.body.addEventListener(event, requestReport);
  addEventListener("offline", requestReport);
}
