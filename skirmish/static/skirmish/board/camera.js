// Zooming in on a board whose cells would be too small, and keeping in view what matters.

import { byId, isStill, scenery } from "./scenery.js";

// A whole turn's walk on floor fits on each side of the player.
const CELLS_IN_VIEW = 2 * scenery.rules.movement + 1;
const HALF_WAY_MS = 55;
const SMALLEST_CELL_PX = matchMedia("(pointer: coarse)").matches ? 32 : 24;

const [viewport, sheet, button] = ["viewport", "sheet", "zoom"].map(byId);
let subject = { row: 0, col: 0 };
let hasChosenZoom = false;
let glide = null;

const getCellWidth = () => sheet.clientWidth / scenery.size;

/** Put a place in the middle. The browser's smooth scrolling starts afresh at each call, so it loses a walker. */
export function centre(place, { atOnce = false } = {}) {
  subject = place;
  const farthest = viewport.scrollWidth - viewport.clientWidth;
  const toOffset = (index) =>
    Math.min(Math.max((index + 0.5) * getCellWidth() - viewport.clientWidth / 2, 0), farthest);
  const to = [toOffset(place.col), toOffset(place.row)];
  if (atOnce || isStill()) {
    stopGliding();
    viewport.scrollTo(...to);
  } else if (glide) {
    glide.to = to;
  } else {
    glide = { at: [viewport.scrollLeft, viewport.scrollTop], to, time: performance.now() };
    keepGliding(glide);
  }
}

function keepGliding(own) {
  if (glide !== own) return;
  const remaining = 0.5 ** ((performance.now() - glide.time) / HALF_WAY_MS);
  glide.time = performance.now();
  glide.at = glide.at.map((offset, axis) => glide.to[axis] + (offset - glide.to[axis]) * remaining);
  viewport.scrollTo(...glide.at);
  if (glide.at.every((offset, axis) => Math.abs(offset - glide.to[axis]) < 0.3)) stopGliding();
  else requestAnimationFrame(() => keepGliding(own));
}

function stopGliding() {
  glide = null;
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
  const [stage, controls] = ["stage", "controls"].map((id) => byId(id).getBoundingClientRect());
  if (byId("notices")?.firstElementChild || controls.top < stage.bottom) return;
  scrollBy(0, Math.max(0, Math.min(controls.bottom + 4 - innerHeight, stage.top)));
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
// The view stops under a finger or a wheel that takes it over.
for (const name of ["pointerdown", "wheel"]) viewport.addEventListener(name, stopGliding, { passive: true });
fitZoom();
new ResizeObserver(fitZoom).observe(byId("stage"));
