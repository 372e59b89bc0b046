// The save tracker compares the drawing with the server's map. While they differ, it stores each change as a draft.

import { dropOwnDraft, readDraft, writeDraft } from "../drafts.js";
import { createBlankDrawing, fromMap, isEqual } from "../drawing.js";
import { byId, setup } from "./setup.js";

export class SaveTracker {
  /** This is the `{ etag, lastModified }` of the save that the drawing is based on. It is empty for a new map. */
  origin = {};
  #lastSave = { drawing: createBlankDrawing(setup.size), origin: {} };
  #atRisk = false;

  constructor(store) {
    this.store = store;
    const draft = readDraft(setup.key);
    if (setup.map) this.#recordSave(setup.map, setup.etag, fromMap(setup.map));
    store.set(this.#lastSave.drawing);
    if (draft) {
      store.set(draft.drawing);
      if (this.hasUnsavedChanges) this.origin = { etag: draft.etag, lastModified: draft.lastModified };
    }
    store.watch(() => this.#syncDraft());
    byId("discard").addEventListener("click", () => this.revert());
    addEventListener("beforeunload", (event) => this.#atRisk && event.preventDefault());
  }

  get hasUnsavedChanges() {
    return !isEqual(this.store.drawing, this.#lastSave.drawing);
  }

  /** Record that the server now holds `map`, whose drawing is `drawing`. */
  markSaved(map, etag, drawing = fromMap(map)) {
    this.#recordSave(map, etag, drawing);
    this.#syncDraft();
    document.body.dispatchEvent(new Event("stored"));
  }

  /** Go back to the server's map, as a step that can be undone. */
  revert() {
    this.origin = this.#lastSave.origin;
    this.store.commit(this.#lastSave.drawing);
    byId("board").focus({ preventScroll: true });
  }

  /** Drop the draft and the warning on leaving, once the work is saved as another map. */
  releaseDraft() {
    this.#atRisk = false;
    dropOwnDraft(setup.key);
  }

  #recordSave({ lastModified }, etag, drawing) {
    this.origin = { etag, lastModified };
    this.#lastSave = { drawing, origin: this.origin };
    history.replaceState(null, "", location.pathname);
    for (const part of document.querySelectorAll("[data-once-stored]")) part.hidden = false;
  }

  #syncDraft() {
    const [unsaved, exists] = [this.hasUnsavedChanges, Boolean(this.#lastSave.origin.etag)];
    this.#atRisk = unsaved && !writeDraft(setup.key, { drawing: this.store.drawing, ...this.origin });
    if (!unsaved) dropOwnDraft(setup.key);
    let [state, text] = exists ? ["saved", gettext("Saved")] : ["new", gettext("Not saved yet")];
    if (unsaved) [state, text] = ["draft", gettext("Unsaved draft, kept in this browser")];
    if (this.#atRisk) [state, text] = ["at-risk", gettext("Unsaved, and this browser cannot keep a draft")];
    byId("status").textContent = text;
    byId("status").dataset.state = state;
    byId("discard").hidden = !(unsaved && exists);
  }
}
