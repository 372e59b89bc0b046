// This module decides which draft a tab shows, and which drafts it may remove.
//
// A tab writes only its own draft. It may also open one that it did not write, which it then borrows: it follows that
// draft's changes, and removes it only when the author edits, saves or discards it here. If the tab that wrote it is
// still open, that tab then writes it again.

import { listDrafts, makeDraftId, readDraft, readTabNote, removeDraft, writeDraft, writeTabNote } from "../drafts.js";
import { isEqual, isSameMap } from "../drawing.js";

export class TabDraft {
  /** This is the draft that the tab has opened and not yet changed, or null. */
  borrowed = null;

  constructor(key) {
    this.key = key;
    this.id = makeDraftId(key);
  }

  /**
   * Return the draft that the page opens with: the one in its address, or else the one that this tab had before a
   * reload, or else the latest that no save has followed. `stored` is the server's map, if there is one.
   */
  open(stored) {
    const address = new URL(location);
    const [asked, note] = [address.searchParams.get("draft"), readTabNote(this.key)];
    address.searchParams.delete("draft");
    history.replaceState(null, "", address);
    const isWanted = ({ id, lastModified }) =>
      asked || note ? id === (asked ?? note.id) : !stored || lastModified === stored.lastModified;
    const draft = listDrafts(this.key).find(isWanted) ?? null;
    this.borrowed = draft;
    if (draft) writeTabNote(this.key, { id: draft.id });
    // A duplicated tab has the same note as its twin, so the draft moves to this page's id.
    if (draft && note?.isOwn && note.id === draft.id) {
      const { drawing, etag, lastModified, at } = draft;
      this.#write({ drawing, etag, lastModified, at });
    }
    return draft;
  }

  /** Read the borrowed draft again, and return whether another tab has changed or removed it. */
  updateBorrowed() {
    const before = this.borrowed;
    this.borrowed = before && readDraft(before.id);
    return before?.at !== this.borrowed?.at;
  }

  /** Make sure that the browser holds this draft, and return false if it could not keep it. */
  keep(draft) {
    const kept = readDraft(this.borrowed?.id ?? this.id);
    return (kept?.lastModified === draft.lastModified && isEqual(kept?.drawing, draft.drawing)) || this.#write(draft);
  }

  remove() {
    const draft = this.borrowed ?? readDraft(this.id);
    if (!draft) return;
    removeDraft(draft);
    this.borrowed = null;
    writeTabNote(this.key, {});
  }

  listOthers() {
    return listDrafts(this.key).filter(({ id }) => id !== this.id && id !== this.borrowed?.id);
  }

  /** Remove the other drafts that hold just what the server has stored. */
  removeSaved(drawing) {
    for (const draft of this.listOthers()) if (isSameMap(draft.drawing, drawing)) removeDraft(draft);
  }

  #write(draft) {
    if (!writeDraft(this.id, draft)) return false;
    if (this.borrowed) removeDraft(this.borrowed);
    this.borrowed = null;
    writeTabNote(this.key, { id: this.id, isOwn: true });
    return true;
  }
}
