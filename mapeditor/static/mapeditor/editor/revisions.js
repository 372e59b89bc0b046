// Looking at an earlier save, and going back to it.

import { request } from "../../core/api.js";
import { showRefusal } from "../../core/feedback.js";
import { fromMap } from "../drawing.js";
import { chooseIn } from "./dialogs.js";
import { byId, say, setup } from "./setup.js";

export function runRevisions(desk) {
  byId("history").addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-revision]");
    if (!button) return;
    const number = button.dataset.revision;
    try {
      const { data: revision } = await request("GET", `/api/maps/${setup.key}/revisions/${number}`);
      byId("revision-title").textContent = say(gettext("Revision %(number)s"), { number });
      const choice = await chooseIn(byId("revision"), revision);
      // Through the desk, so that unsaved work is one undo away, and a newer save is caught as always.
      if (choice) desk.commit(fromMap(revision));
      if (choice === "restore") byId("save").click();
    } catch (refusal) {
      showRefusal(button, refusal.message);
    }
  });
}
