// Zooming in on a board whose cells would be too small, and keeping in view what matters.

import { byId, isStill, scenery } from "./scenery.js";

// A whole turn's walk on floor fits on each side of the player.
const CELLS_IN_VIEW = 2 * scenery.rules.movement + 1;
const SMALLEST_CELL_PX = matchMedia("(pointer: coarse)").matches ? 32 : 24;

const [viewport, sheet, button] = ["viewport", "sheet", "zoom"].map(byId);
let subject = { row: 0, col: 0 };
let hasChosenZoom = false;

const getCellWidth = () => sheet.clientWidth / scenery.size;

/** Put a place in the middle. */
export function centre(place, { atOnce = false } = {}) {
  subject = place;
  const toOffset = (index) => (index + 0.5) * getCellWidth() - viewport.clientWidth / 2;
  const behavior = atOnce || isStill() ? "instant" : "smooth";
  viewport.scrollTo({ left: toOffset(place.col), top: toOffset(place.row), behavior });
}

/** Centre a place only if it is near the edge of the view or beyond it, and tell whether the view must move. */
export function reveal(place) {
  subject = place;
  const width = getCellWidth();
  const isHidden = (index, scrolled) =>
    Math.max(index - 1, 0) * width < scrolled - 1 ||
    Math.min(index + 2, scenery.size) * width > scrolled + viewport.clientWidth + 1;
  const mustMove = isHidden(place.col, viewport.scrollLeft) || isHidden(place.row, viewport.scrollTop);
  if (mustMove) centre(place);
  return mustMove;
}

/** Tell whether a place is in the upper part of the view, which an overlay should leave clear. */
export function isHigh({ row }) {
  return (row + 0.5) * getCellWidth() - viewport.scrollTop < viewport.clientHeight * 0.45;
}

/** On a phone, the board and the controls under it fill the window, unless a notice above must be read first. */
export function scrollToBoard() {
  const controls = byId("controls");
  if (byId("notices")?.firstElementChild || getComputedStyle(controls).position !== "sticky") return;
  const covered = byId("stage").getBoundingClientRect().bottom + controls.offsetHeight + 8 - innerHeight;
  if (covered > 0) scrollBy(0, covered);
}

function setZoom(isZoomed) {
  button.ariaPressed = isZoomed;
  viewport.classList.toggle("zoomed", isZoomed);
  centre(subject, { atOnce: true });
}

function fitZoom() {
  if (!hasChosenZoom) setZoom(!button.hidden && viewport.offsetWidth / scenery.size < SMALLEST_CELL_PX);
}

viewport.style.setProperty("--cells-in-view", CELLS_IN_VIEW);
button.hidden = scenery.size <= CELLS_IN_VIEW + 1;
button.addEventListener("click", () => {
  hasChosenZoom = true;
  setZoom(button.ariaPressed !== "true");
});
fitZoom();
new ResizeObserver(fitZoom).observe(byId("stage"));
