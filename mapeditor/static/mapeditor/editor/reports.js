// Keeping the server's report in step with the drawing.

import { request } from "../../core/api.js";
import { showRefusal } from "../../core/feedback.js";
import { toMap } from "../drawing.js";
import { byId, setup } from "./setup.js";

// Long enough for the next letter of a word, and too short to be felt after a stroke.
const PAUSE_MS = 80;

/** Call `show(report)` for each drawing that is still in hand when its report comes. One request runs at a time. */
export function followReports(desk, show) {
  const checklist = byId("checklist");
  let asking = false;

  async function ask() {
    if (asking) return;
    asking = true;
    checklist.ariaBusy = true;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const { drawing } = desk;
    try {
      const { data } = await request("POST", "/api/maps/report", { body: { ...toMap(drawing), _id: setup.key } });
      showRefusal(checklist, "");
      if (drawing === desk.drawing) {
        show(data);
        checklist.ariaBusy = false;
      }
    } catch (refusal) {
      showRefusal(checklist, refusal.message);
    }
    asking = false;
    if (drawing !== desk.drawing) ask();
  }

  desk.watch(ask);
  for (const event of ["reconnected", "refused"]) document.body.addEventListener(event, ask);
}
