// This module shows an earlier save, and restores it.

import { request } from "../../core/api.js";
import { showRefusal } from "../../core/feedback.js";
import { fromMap } from "../drawing.js";
import { askInDialog } from "./dialogs.js";
import { byId, fillIn, setup } from "./setup.js";

export function setUpRevisions(store) {
  byId("history").addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-revision]");
    if (!button) return;
    const number = button.dataset.revision;
    try {
      const { data: revision } = await request("GET", `/api/maps/${setup.key}/revisions/${number}`);
      byId("revision-title").textContent = fillIn(gettext("Revision %(number)s"), { number });
      const choice = await askInDialog(byId("revision"), revision);
      // A restore is an edit and then a save, so unsaved work is one undo away, and a newer save is still detected.
      if (choice) store.commit(fromMap(revision));
      if (choice === "restore") byId("save").click();
    } catch (refusal) {
      showRefusal(button, refusal.message);
    }
  });
}
