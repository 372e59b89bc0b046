// This module keeps the server's report in step with the drawing.

import { request } from "../../core/api.js";
import { showRefusal } from "../../core/feedback.js";
import { toMap } from "../drawing.js";
import { byId, setup } from "./setup.js";

// Long enough for the next letter of a word, and too short to be felt after a stroke.
const PAUSE_MS = 80;

/** Call `show(report)` for each drawing that is still current when its report comes. One request runs at a time. */
export function watchReports(store, show) {
  const checklist = byId("checklist");
  let pending = false;

  async function requestReport() {
    if (pending) return;
    pending = true;
    checklist.ariaBusy = true;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const { drawing } = store;
    try {
      const { data } = await request("POST", "/api/maps/report", { body: { ...toMap(drawing), _id: setup.key } });
      showRefusal(checklist, "");
      if (drawing === store.drawing) {
        show(data);
        checklist.ariaBusy = false;
      }
    } catch (refusal) {
      showRefusal(checklist, refusal.message);
    }
    pending = false;
    if (drawing !== store.drawing) requestReport();
  }

  store.watch(requestReport);
  for (const event of ["reconnected", "refused"]) document.body.addEventListener(event, requestReport);
}
