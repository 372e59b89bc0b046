// This module saves the drawing, and resolves the conflict when the server's map is no longer the one that was opened.

import { request } from "../../core/api.js";
import { announce, showRefusal } from "../../core/feedback.js";
import { fromMap, isEqual, toMap } from "../drawing.js";
import { askInDialog } from "./dialogs.js";
import { byId, fillIn, setup } from "./setup.js";

export function setUpSaving(store, saveTracker) {
  const button = byId("save");

  async function save(drawing, etag) {
    try {
      const headers = etag ? { "If-Match": etag } : {};
      const answer = await request("POST", `/maps/${setup.key}/save/`, { body: toMap(drawing), headers });
      saveTracker.markSaved(answer.data, answer.etag, drawing);
      announce(gettext("Saved"));
    } catch (refusal) {
      if (refusal.code !== "STALE_VERSION") throw refusal;
      await resolveConflict(drawing);
    }
  }

  async function resolveConflict(drawing) {
    const { data: theirs, etag } = await fetchLatest();
    if (!theirs) return (await askInDialog(byId("gone"))) === "again" && save(drawing);
    // An earlier save arrived, though its answer did not.
    if (isEqual(fromMap(theirs), drawing)) return saveTracker.markSaved(theirs, etag);
    // The map was only shown or hidden.
    if (theirs.lastModified === saveTracker.origin.lastModified) return save(drawing, etag);
    const choice = await askInDialog(byId("conflict"), theirs);
    if (choice === "mine") await save(drawing, etag);
    if (choice === "copy") await saveCopy(drawing);
    if (choice === "theirs") {
      saveTracker.markSaved(theirs, etag);
      saveTracker.revert();
    }
  }

  async function saveCopy(drawing) {
    const { data } = await request("POST", "/maps/copies/", { body: toMap(drawing) });
    saveTracker.releaseDraft();
    location.assign(data.address);
  }

  button.addEventListener("click", async () => {
    if (button.ariaDisabled === "true") return;
    if (setup.mine && saveTracker.origin.etag && !saveTracker.hasUnsavedChanges) return announce(gettext("Saved"));
    button.ariaDisabled = true;
    showRefusal(button, "");
    try {
      await (setup.mine ? save(store.drawing, saveTracker.origin.etag) : saveCopy(store.drawing));
    } catch (refusal) {
      showRefusal(button, fillIn(gettext("Not saved. %(cause)s"), { cause: refusal.message }));
      button.scrollIntoView({ block: "nearest" });
      document.body.dispatchEvent(new Event("refused"));
    }
    button.ariaDisabled = false;
  });
  store.watch(() => showRefusal(button, ""));
}

async function fetchLatest() {
  try {
    return await request("GET", `/api/maps/${setup.key}`);
  } catch (refusal) {
    if (refusal.code !== "MAP_NOT_FOUND") throw refusal;
    return {};
  }
}
