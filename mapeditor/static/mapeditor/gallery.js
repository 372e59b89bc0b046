// This is the gallery's entry point. It shows what each button did, and opens an imported file as a draft.

import { showNotice, showRefusal } from "../core/feedback.js";
import { makeKey } from "../core/keys.js";
import "./draft-list.js";
import { buildDraftPath, listDrafts, makeDraftId, readDraft, writeDraft } from "./drafts.js";
import { isEqual } from "./drawing.js";
import { setUpImport } from "./importing.js";

const KEY_LENGTH = 24;

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const notice = target.querySelector("[data-notice]");
  if (notice) showNotice(notice.dataset.notice);
});

// A search that failed is sent again, so that the list matches what is typed above it.
let failedSearch = null;
document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.matches(".filters")) failedSearch = detail.successful ? null : target;
});
document.addEventListener("resumed", () => failedSearch?.dispatchEvent(new Event("input")));

function createDraft(drawing) {
  const id = makeDraftId(makeKey().slice(0, KEY_LENGTH));
  return writeDraft(id, { drawing }) && readDraft(id);
}

setUpImport((imported, fileName) => {
  const drawing = { ...imported, name: imported.name || fileName };
  // A file that is imported again, because the editor was slow to open, makes no second draft.
  const draft = listDrafts().find((each) => !each.etag && isEqual(each.drawing, drawing)) ?? createDraft(drawing);
  if (draft) return location.assign(buildDraftPath(draft));
  const advice = gettext("This browser cannot keep a draft. Start a new map, and import the file from the editor.");
  showRefusal(document.getElementById("import"), advice);
});
