// This module adds what the server cannot know to the gallery: this browser's drafts, and the file to import.

import { confirmFirst, showRefusal } from "../core/feedback.js";
import { discardDraft, listDrafts, writeDraft } from "./drafts.js";
import { setUpImport } from "./importing.js";
import { formatDateTime } from "./page.js";

const section = document.getElementById("drafts");
const buildEditorPath = (key, drawing) => `/maps/${key}/?new=${drawing.size}`;

function buildDraftRow({ key, drawing, at }) {
  const row = section.querySelector("template").content.cloneNode(true);
  const name = drawing.name.trim() || gettext("Untitled map");
  Object.assign(row.querySelector("a"), { href: buildEditorPath(key, drawing), textContent: name });
  row.querySelector(".hint").textContent = `${drawing.size}×${drawing.size} · ${formatDateTime(at)}`;
  const button = row.querySelector("button");
  button.addEventListener("click", async () => {
    const question = interpolate(gettext("Discard the unsaved work on “%s”?"), [name]);
    if (!(await confirmFirst(question, button.textContent))) return;
    discardDraft(key);
    showDrafts();
    document.getElementById("main").focus();
  });
  return row;
}

function showDrafts() {
  const drafts = listDrafts();
  section.hidden = !drafts.length;
  section.querySelector("ul").replaceChildren(...drafts.map(buildDraftRow));
}

showDrafts();
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("storage", showDrafts);

setUpImport((drawing, fileName) => {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  const key = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (writeDraft(key, { drawing: { ...drawing, name: drawing.name || fileName } })) {
    location.assign(buildEditorPath(key, drawing));
  } else {
    const advice = gettext("This browser cannot keep a draft. Start a new map, and import the file from the editor.");
    showRefusal(document.getElementById("import"), advice);
  }
});
