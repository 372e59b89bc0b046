// This module shows an earlier save, and restores it.

import { request } from "../../core/api.js";
import { showRefusal } from "../../core/feedback.js";
import { fromMap } from "../drawing.js";
import { askInDialog } from "./dialogs.js";
import { byId, fillIn, setup } from "./setup.js";

export function setUpRevisions(store, saveTracker) {
  let lastClick;

  byId("history").addEventListener("click", async (click) => {
    const button = click.target.closest("[data-revision]");
    if (!button) return;
    lastClick = click;
    const number = button.dataset.revision;
    showRefusal(button, "");
    try {
      const path = `/api/maps/${setup.key}/revisions/${number}`;
      const { data: revision } = await request("GET", path, { action: true });
      // On a slow connection, only the revision that was asked for last is shown.
      if (click !== lastClick) return;
      byId("revision-title").textContent = fillIn(gettext("Revision %(number)s"), { number });
      const choice = await askInDialog(byId("revision"), revision);
      // A restore is an edit and then a save, so unsaved work is one undo away, and a newer save is still detected.
      if (choice) store.commit(fromMap(revision));
      if (choice === "restore") byId("save").click();
    } catch (refusal) {
      if (refusal.status === 404) saveTracker.refreshQuietly();
      else showRefusal(button, refusal.message);
    }
  });
}
