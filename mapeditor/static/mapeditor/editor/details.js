// The map's name, description, mode and size.

import { isCtf, resized } from "../drawing.js";
import { byId } from "./setup.js";

export function runDetails(desk) {
  const [mode, size] = [byId("mode"), byId("size")];
  for (const field of ["name", "description"]) {
    const input = byId(field);
    input.addEventListener("input", () => desk.set({ [field]: input.value }));
    desk.watch((drawing) => {
      if (input.value !== drawing[field]) input.value = drawing[field];
    });
  }
  mode.addEventListener("change", () => desk.commit({ mode: mode.value }));
  size.addEventListener("change", () => desk.commit(resized(desk.drawing, Number(size.value))));
  desk.watch((drawing) => {
    const title = drawing.name.trim() || gettext("Untitled map");
    mode.value = isCtf(drawing) ? "CTF" : "classic";
    size.value = drawing.size;
    byId("title").textContent = title;
    document.title = `${title} · Ludotheque`;
  });
}
