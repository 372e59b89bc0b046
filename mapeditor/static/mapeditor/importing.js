// This module imports a map from a file that is chosen, or dropped on the page.

import { request } from "../core/api.js";
import { confirmFirst, showRefusal } from "../core/feedback.js";
import { fromMap } from "./drawing.js";

function describeLostStarts(count) {
  const question = ngettext(
    "%s start point in this file is outside the grid or on another one. Import the map without it?",
    "%s start points in this file are outside the grid or on other ones. Import the map without them?",
    count,
  );
  return interpolate(question, [count]);
}

function describeWarnings(warnings) {
  const lines = warnings.map((warning) => `• ${warning.message}`);
  return [gettext("A map cannot keep all that is in this file. Import it anyway?"), ...lines].join("\n");
}

/** Call `onImport(drawing, fileName)` for each file that the server can read. A newer file cancels a slow one. */
export function setUpImport(onImport) {
  const button = document.getElementById("import");
  const chooser = document.getElementById("import-file");
  let controller;

  async function importFile(file) {
    controller?.abort();
    controller = new AbortController();
    const { signal } = controller;
    showRefusal(button, "");
    try {
      const { data } = await request("POST", "/api/maps/import", { body: file, signal });
      if (data.warnings && !(await confirmFirst(describeWarnings(data.warnings), button.textContent.trim()))) return;
      const drawing = fromMap(data.map);
      const lost = data.map.startPoints.length - drawing.starts.length;
      if (lost && !(await confirmFirst(describeLostStarts(lost), button.textContent.trim()))) return;
      signal.throwIfAborted();
      onImport(drawing, file.name.replace(/\.[^.]*$/, ""));
    } catch (refusal) {
      if (signal.aborted) return;
      const sentence = gettext("“%(file)s” was not imported. %(cause)s");
      showRefusal(button, interpolate(sentence, { file: file.name, cause: refusal.message }, true));
      button.focus();
    }
  }

  button.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files.length) importFile(chooser.files[0]);
    chooser.value = ""; // Otherwise the same file, once mended, could not be chosen again.
  });
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const { files } = event.dataTransfer;
    if (!files.length) return;
    event.preventDefault();
    if (files.length === 1) importFile(files[0]);
    else showRefusal(button, gettext("Import one file at a time. Put a map and its tileset in a zip."));
  });
}
