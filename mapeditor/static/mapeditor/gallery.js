// What the gallery's server side cannot know: the drafts in this browser, and the file to import.

import { confirmFirst, showRefusal } from "../core/feedback.js";
import { allDrafts, discardDraft, keepDraft } from "./drafts.js";
import { offerImport } from "./importing.js";
import { moment } from "./page.js";

const section = document.getElementById("drafts");
const address = (key, drawing) => `/maps/${key}/?new=${drawing.size}`;

function draftRow({ key, drawing, at }) {
  const row = section.querySelector("template").content.cloneNode(true);
  const name = drawing.name.trim() || gettext("Untitled map");
  Object.assign(row.querySelector("a"), { href: address(key, drawing), textContent: name });
  row.querySelector(".hint").textContent = `${drawing.size}×${drawing.size} · ${moment(at)}`;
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
  const drafts = allDrafts();
  section.hidden = !drafts.length;
  section.querySelector("ul").replaceChildren(...drafts.map(draftRow));
}

showDrafts();
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("storage", showDrafts);

offerImport((drawing, fileName) => {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  const key = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (keepDraft(key, { drawing: { ...drawing, name: drawing.name || fileName } })) {
    location.assign(address(key, drawing));
  } else {
    const advice = gettext("This browser cannot keep a draft. Start a new map, and import the file from the editor.");
    showRefusal(document.getElementById("import"), advice);
  }
});
