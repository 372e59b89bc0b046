// The save tracker compares the drawing with what the server last said. Until they agree, it keeps a draft.
//
// A save is `{ drawing, etag, lastModified }`. That of a map which was never stored has a blank drawing and no etag.

import { request } from "../../core/api.js";
import { follow, unfollow } from "../../core/live.js";
import { createBlankDrawing, fromMap, isSameMap } from "../drawing.js";
import { byId, setup } from "./setup.js";
import { showStatus } from "./status.js";
import { TabDraft } from "./tab-draft.js";

const toSave = (map, etag, drawing = fromMap(map)) => ({ drawing, etag, lastModified: map.lastModified });

export class SaveTracker {
  /** This is the save that the drawing was made from. A draft's has no drawing once a newer save has replaced it. */
  base = { drawing: createBlankDrawing(setup.size) };
  // This is the server's save when it last answered, or null if it had none.
  #latest = setup.map && toSave(setup.map, setup.etag);
  // These drawings were sent and got no answer, so any of them may have been stored.
  #unanswered = [];
  #isInDoubt = false;
  // An answer to `refresh` is out of date if a later question or a save has started since.
  #requestCount = 0;
  #isSending = false;
  #draft = new TabDraft(setup.key);
  #state;

  constructor(store) {
    this.store = store;
    this.#showDraft(this.#draft.open(setup.map));
    if (this.#latest) this.#draft.removeSaved(this.#latest.drawing);
    this.#sync();
    this.#follow();
    store.addEventListener("change", () => this.#noteEdit());
    addEventListener("storage", (event) => this.#noteOtherTab(event));
    document.addEventListener("resumed", () => this.#isUnsure && this.refreshQuietly());
    addEventListener("beforeunload", (event) => this.#state === "at-risk" && event.preventDefault());
    // A page in the back-forward cache is told nothing of what happens to its draft.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#state !== "at-risk" && location.reload());
  }

  get hasUnsavedChanges() {
    return this.#isInDoubt || !this.base.drawing || !isSameMap(this.store.drawing, this.base.drawing);
  }

  /** Following the map cannot tell that a save was lost, nor that a deleted map is back. */
  get #isUnsure() {
    return this.#isInDoubt || Boolean(this.base.etag && !this.#latest);
  }

  /** Call `post`, which sends `drawing` to be saved, and record its answer or the lack of one. */
  async send(drawing, post) {
    const wasInDoubt = this.#isInDoubt;
    this.#requestCount += 1;
    this.#isSending = this.#isInDoubt = true;
    unfollow();
    try {
      const { data, etag } = await post();
      this.#setLatest(toSave(data, etag, drawing), true);
    } catch (refusal) {
      if (refusal.status && refusal.status < 500) this.#isInDoubt = wasInDoubt;
      else this.#unanswered.push(drawing);
      this.#sync();
      throw refusal;
    } finally {
      this.#isSending = false;
      this.#follow();
    }
  }

  /** Ask the server for the map, and resolve to `{ data, etag }`, which is empty if the map is not stored. */
  async refresh({ action }) {
    const number = ++this.#requestCount;
    const answer = await request("GET", `/api/maps/${setup.key}`, { action }).catch((refusal) => {
      if (refusal.code !== "MAP_NOT_FOUND") throw refusal;
      return {};
    });
    if (action || number === this.#requestCount) {
      this.#noteAnswer(answer);
      this.#follow();
    }
    return answer;
  }

  /** Refresh in the background. A failure is left to the shell's banners, and `resumed` asks again. */
  refreshQuietly() {
    if (!this.#isSending) this.refresh({ action: false }).catch(() => null);
  }

  /** Go back to the server's map, as a step that can be undone. */
  revert() {
    if (!this.#latest) return;
    this.store.commit(this.#latest.drawing);
    this.base = this.#latest;
    this.#sync();
    byId("board").focus({ preventScroll: true });
  }

  /** Track the copy that `drawing` was saved as, so that whatever was drawn since becomes a draft of the copy. */
  switchToCopy(copy, etag, drawing) {
    if (this.store.drawing.name === drawing.name) this.store.set({ name: copy.name });
    this.#draft.remove();
    this.#draft = new TabDraft(copy._id);
    this.#requestCount += 1;
    Object.assign(setup, { key: copy._id, mine: true });
    this.#setLatest(toSave(copy, etag, { ...drawing, name: copy.name }), true);
    this.#follow();
  }

  /** Hear of each save and of the deletion of the stored map, unless a save of ours is on its way. */
  #follow() {
    if (!this.#latest || this.#isSending) return unfollow();
    follow({
      locate: () => ({ url: `/api/maps/${setup.key}`, etag: this.#latest?.etag }),
      pace: "list",
      show: (answer) => this.#noteAnswer(answer),
      onRefusal: ({ code }) => {
        if (code !== "MAP_NOT_FOUND") return;
        this.#noteAnswer({});
        unfollow();
      },
    });
  }

  #noteAnswer({ data, etag }) {
    this.#requestCount += 1;
    const save = data ? toSave(data, etag) : null;
    this.#setLatest(save, save && this.#unanswered.some((sent) => isSameMap(sent, save.drawing)));
  }

  #setLatest(save, isOurs) {
    const isNews = save?.lastModified !== this.#latest?.lastModified;
    this.#isInDoubt = false;
    if (isOurs) this.#unanswered = [];
    // Showing or hiding a map changes only its etag.
    if (isOurs || (save && save.lastModified === this.base.lastModified)) this.base = save;
    this.#latest = save;
    if (save && isNews) this.#draft.removeSaved(save.drawing);
    this.#sync();
    if (save && isNews) document.body.dispatchEvent(new Event("stored"));
  }

  #showDraft(draft) {
    const saved = this.#latest ?? { drawing: createBlankDrawing(setup.size) };
    const isCurrent = !draft || draft.lastModified === saved.lastModified;
    this.base = isCurrent ? saved : { etag: draft.etag, lastModified: draft.lastModified };
    this.store.set((draft ?? saved).drawing);
  }

  #noteEdit() {
    const before = this.#state;
    this.#sync();
    // An undo has led back to a save that may no longer be the server's.
    const isBack = this.#latest && isSameMap(this.store.drawing, this.#latest.drawing);
    if (isBack && (before !== "saved" || this.#isInDoubt)) this.refreshQuietly();
  }

  #noteOtherTab({ key, newValue }) {
    if (key && !key.includes(setup.key)) return;
    if (this.#state !== "at-risk" && this.#draft.updateBorrowed()) this.#showDraft(this.#draft.borrowed);
    this.#sync();
    // A draft is removed when it has been saved.
    if (!newValue) this.refreshQuietly();
  }

  #sync() {
    const [latest, { drawing }] = [this.#latest, this.store];
    const isSaved = latest && !this.#isInDoubt && isSameMap(drawing, latest.drawing);
    if (isSaved) this.base = latest;
    if (this.hasUnsavedChanges) {
      const { etag, lastModified } = this.base;
      this.#state = this.#draft.keep({ drawing, etag, lastModified }) ? "draft" : "at-risk";
    } else {
      this.#draft.remove();
      if (latest) this.#state = isSaved ? "saved" : "outdated";
      else this.#state = this.base.etag ? "deleted" : "new";
    }
    showStatus(this.#state, { isStored: Boolean(latest), otherDrafts: this.#draft.listOthers() });
  }
}
