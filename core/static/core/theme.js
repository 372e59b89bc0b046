// This script blocks, so that a chosen theme is in place before the first paint.
{
  const root = document.documentElement;
  const isDark = () =>
    root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;

  try {
    // Django's admin shares this key, and stores "auto" in it.
    if (["light", "dark"].includes(localStorage.theme)) root.dataset.theme = localStorage.theme;
  } catch {
    // Storage is blocked: the system's theme applies.
  }

  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById("theme-switch");
    button.ariaPressed = isDark();
    button.addEventListener("click", () => {
      root.dataset.theme = isDark() ? "light" : "dark";
      button.ariaPressed = isDark();
      try {
        localStorage.theme = root.dataset.theme;
      } catch {
        // The choice then lasts for this page only.
      }
    });
  });
}
