// Where the drawing stands against the server's map. Whatever differs is kept as a draft, at every change.

import { dropDraft, keepDraft, readDraft } from "../drafts.js";
import { blank, fromMap, same } from "../drawing.js";
import { byId, setup } from "./setup.js";

export class Keeper {
  /** The save that the drawing grew from: `{ etag, lastModified }`, or nothing for a new map. */
  origin = {};
  #latest = { drawing: blank(setup.size), origin: {} };
  #atRisk = false;

  constructor(desk) {
    this.desk = desk;
    const draft = readDraft(setup.key);
    if (setup.map) this.#note(setup.map, setup.etag, fromMap(setup.map));
    desk.set(this.#latest.drawing);
    if (draft) {
      desk.set(draft.drawing);
      if (this.isAhead) this.origin = { etag: draft.etag, lastModified: draft.lastModified };
    }
    desk.watch(() => this.#keep());
    byId("discard").addEventListener("click", () => this.revert());
    addEventListener("beforeunload", (event) => this.#atRisk && event.preventDefault());
  }

  get isAhead() {
    return !same(this.desk.drawing, this.#latest.drawing);
  }

  /** The server holds `map`, which is `drawing`. */
  stored(map, etag, drawing = fromMap(map)) {
    this.#note(map, etag, drawing);
    this.#keep();
    document.body.dispatchEvent(new Event("stored"));
  }

  /** Go back to the server's map, as a step that can be undone. */
  revert() {
    this.origin = this.#latest.origin;
    this.desk.commit(this.#latest.drawing);
    byId("board").focus({ preventScroll: true });
  }

  /** The work is safe in another map. */
  leave() {
    this.#atRisk = false;
    dropDraft(setup.key);
  }

  #note({ lastModified }, etag, drawing) {
    this.origin = { etag, lastModified };
    this.#latest = { drawing, origin: this.origin };
    history.replaceState(null, "", location.pathname);
    for (const part of document.querySelectorAll("[data-once-stored]")) part.hidden = false;
  }

  #keep() {
    const [ahead, exists] = [this.isAhead, Boolean(this.#latest.origin.etag)];
    this.#atRisk = ahead && !keepDraft(setup.key, { drawing: this.desk.drawing, ...this.origin });
    if (!ahead) dropDraft(setup.key);
    let [state, text] = exists ? ["saved", gettext("Saved")] : ["new", gettext("Not saved yet")];
    if (ahead) [state, text] = ["draft", gettext("Unsaved draft, kept in this browser")];
    if (this.#atRisk) [state, text] = ["at-risk", gettext("Unsaved, and this browser cannot keep a draft")];
    byId("status").textContent = text;
    byId("status").dataset.state = state;
    byId("discard").hidden = !(ahead && exists);
  }
}
