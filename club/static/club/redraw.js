// This module replaces parts of the page without disturbing whoever is using it.

/**
 * Put new HTML in the elements that `parts` names. The focus, and what was unfolded or scrolled, stay as they were.
 * If the focused element has gone, the first that matches the selector `fallback` takes the focus.
 */
export function redraw(parts, fallback) {
  const focused = document.activeElement;
  const unfolded = [...document.querySelectorAll("details[id][open]")].map(({ id }) => id);
  const scrolled = document.getElementById("log")?.scrollTop;
  for (const [id, html] of Object.entries(parts)) {
    const part = document.getElementById(id);
    part.innerHTML = html;
    htmx.process(part);
  }
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  if (scrolled) document.getElementById("log").scrollTop = scrolled;
  if (focused.isConnected) return;
  const replacement = document.getElementById(focused.id) ?? document.querySelector(fallback);
  (replacement ?? document.getElementById("main")).focus({ preventScroll: true });
}
