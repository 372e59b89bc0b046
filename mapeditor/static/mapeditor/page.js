// What the gallery and the editor both do: dates in the reader's time zone, and menus that close.

const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

export const moment = (iso) => format.format(new Date(iso));

function localise() {
  for (const time of document.querySelectorAll("time[datetime]")) time.textContent = moment(time.dateTime);
}

localise();
document.addEventListener("htmx:afterSwap", localise);

const openMenus = () => document.querySelectorAll("details.menu[open]");

document.addEventListener("click", ({ target }) => {
  for (const menu of openMenus()) if (!menu.contains(target) || target.closest("a")) menu.open = false;
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
