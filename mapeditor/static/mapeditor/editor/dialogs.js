import { formatDateTime } from "../page.js";

/** Show a saved map in a dialog, and resolve to the value of the button that closes it. */
export function askInDialog(dialog, saved) {
  const figure = dialog.querySelector("figure");
  if (saved) {
    figure.querySelector("img").src = saved.imageUrl;
    figure.querySelector("strong").textContent = saved.name;
    figure.querySelector(".hint").textContent = formatDateTime(saved.lastModified);
    figure.querySelector(".description").textContent = saved.description;
  }
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}
