// This module lists this browser's drafts in `drafts.html`, where each can be opened or discarded.

import { confirmFirst, showNotice } from "../core/feedback.js";
import { buildDraftPath, listDrafts, removeDraft } from "./drafts.js";
import { formatDateTime } from "./page.js";

const section = document.getElementById("drafts");
let discardedId = null;

function buildDraftRow(draft) {
  const { drawing, at } = draft;
  const row = section.querySelector("template").content.cloneNode(true);
  const name = drawing.name.trim() || gettext("Untitled map");
  Object.assign(row.querySelector("a"), { href: buildDraftPath(draft), textContent: name });
  row.querySelector(".hint").textContent = `${drawing.size}×${drawing.size} · ${formatDateTime(at)}`;
  const button = row.querySelector("button");
  button.addEventListener("click", async () => {
    const question = interpolate(gettext("Discard the unsaved work on “%s”?"), [name]);
    if (!(await confirmFirst(question, button.textContent))) return;
    removeDraft(draft);
    discardedId = draft.id;
    showDrafts();
    document.getElementById("main").focus({ preventScroll: true });
  });
  return row;
}

function showDrafts() {
  const drafts = listDrafts(section.dataset.map);
  section.hidden = !drafts.length;
  section.querySelector("ul").replaceChildren(...drafts.map(buildDraftRow));
  if (!drafts.some(({ id }) => id === discardedId)) return;
  discardedId = null;
  showNotice(gettext("This draft is open in another tab, so it is kept. Close that tab first."));
}

showDrafts();
for (const event of ["storage", "pageshow"]) addEventListener(event, showDrafts);
