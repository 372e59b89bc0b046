// This module saves the drawing, and resolves the conflict when the server's map is no longer the one that was opened.

import { request } from "../../core/api.js";
import { announce, showRefusal } from "../../core/feedback.js";
import { fromMap, isSameMap, toMap } from "../drawing.js";
import { askInDialog } from "./dialogs.js";
import { byId, fillIn, setup } from "./setup.js";
import { setUpSharing } from "./sharing.js";

export function setUpSaving(store, saveTracker) {
  const button = byId("save");
  const readSharing = setUpSharing(saveTracker);

  async function save(drawing, etag) {
    try {
      const body = toMap(drawing);
      const options = etag ? { body, headers: { "If-Match": etag } } : { body: { ...body, ...readSharing() } };
      await saveTracker.send(drawing, () => request("POST", `/maps/${setup.key}/save/`, options));
      announce(gettext("Saved"));
    } catch (refusal) {
      if (refusal.code !== "STALE_VERSION") throw refusal;
      await compareAndSave(drawing);
    }
  }

  /** Read the server's map first, and ask before replacing a save that the drawing was not made from. */
  async function compareAndSave(drawing) {
    const { data: theirs, etag } = await saveTracker.refresh({ action: true });
    if (!theirs) return (await askInDialog(byId("gone"))) === "again" && save(drawing);
    if (isSameMap(fromMap(theirs), drawing)) return announce(gettext("Saved"));
    // The map was only shown or hidden, or else an earlier save arrived, though its answer did not.
    if (theirs.lastModified === saveTracker.base.lastModified) return save(drawing, etag);
    const choice = await askInDialog(byId("conflict"), theirs);
    if (choice === "mine") await save(drawing, etag);
    if (choice === "copy") await saveCopy(drawing);
    if (choice === "theirs") saveTracker.revert();
  }

  async function saveCopy(drawing) {
    const { data, etag } = await request("POST", "/maps/copies/", { body: toMap(drawing) });
    saveTracker.switchToCopy(data, etag, drawing);
    location.assign(data.address);
  }

  function saveDrawing() {
    const { etag } = saveTracker.base;
    if (!setup.mine) return saveCopy(store.drawing);
    // An unchanged drawing needs no new revision, but only the server can say that it is still saved.
    return etag && !saveTracker.hasUnsavedChanges ? compareAndSave(store.drawing) : save(store.drawing, etag);
  }

  button.addEventListener("click", async () => {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = true;
    showRefusal(button, "");
    try {
      await saveDrawing();
    } catch (refusal) {
      const sentence = refusal.isPassing
        ? gettext("The save is not confirmed. %(cause)s")
        : gettext("Not saved. %(cause)s");
      showRefusal(button, fillIn(sentence, { cause: refusal.message }));
      button.scrollIntoView({ block: "nearest" });
      document.body.dispatchEvent(new Event("refused"));
    }
    button.ariaDisabled = false;
  });
  for (const id of ["discard", "load-latest"]) byId(id).addEventListener("click", () => saveTracker.revert());
  store.watch(() => showRefusal(button, ""));
  document.body.addEventListener("stored", () => showRefusal(button, ""));
}
