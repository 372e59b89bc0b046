// This module binds the form fields to the map's name, description, mode and size.

import { isCtf, resizeDrawing } from "../drawing.js";
import { byId } from "./setup.js";

export function setUpDetails(store) {
  const [mode, size] = [byId("mode"), byId("size")];
  for (const field of ["name", "description"]) {
    const input = byId(field);
    input.addEventListener("input", () => store.set({ [field]: input.value }));
    store.watch((drawing) => {
      if (input.value !== drawing[field]) input.value = drawing[field];
    });
  }
  mode.addEventListener("change", () => store.commit({ mode: mode.value }));
  size.addEventListener("change", () => store.commit(resizeDrawing(store.drawing, Number(size.value))));
  store.watch((drawing) => {
    const title = drawing.name.trim() || gettext("Untitled map");
    mode.value = isCtf(drawing) ? "CTF" : "classic";
    size.value = drawing.size;
    byId("title").textContent = title;
    document.title = `${title} · Ludotheque`;
  });
}
