// The gallery and the editor both use this module to show dates in the reader's time zone, and to close menus.

const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

export const formatDateTime = (iso) => format.format(new Date(iso));

function localiseDates() {
  for (const time of document.querySelectorAll("time[datetime]")) time.textContent = formatDateTime(time.dateTime);
}

localiseDates();
document.addEventListener("htmx:afterSwap", localiseDates);

const findOpenMenus = () => document.querySelectorAll("details.menu[open]");

document.addEventListener("click", ({ target }) => {
  for (const menu of findOpenMenus()) if (!menu.contains(target) || target.closest("a")) menu.open = false;
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of findOpenMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
