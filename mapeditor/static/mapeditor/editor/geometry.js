// The cells that a gesture covers.

import { cellAt, placeOf } from "../drawing.js";

// Whether each copy of a cell has its row, and its column, counted from the far side.
const [SAME, ACROSS, DOWN, TURNED] = [
  [false, false],
  [false, true],
  [true, false],
  [true, true],
];
const MIRRORS = {
  none: [SAME],
  "left-right": [SAME, ACROSS],
  "top-bottom": [SAME, DOWN],
  "half-turn": [SAME, TURNED],
  both: [SAME, ACROSS, DOWN, TURNED],
};

/** A cell and its images in a mirror, always in the same order. On the middle line of an odd grid, some repeat. */
export function images(size, mirror, cell) {
  const { row, col } = placeOf(size, cell);
  const flip = (flipped, index) => (flipped ? size - 1 - index : index);
  return MIRRORS[mirror].map(([rows, cols]) => cellAt(size, { row: flip(rows, row), col: flip(cols, col) }));
}

export function mirrored(size, mirror, cells) {
  const found = new Set();
  for (const cell of cells) {
    if (!found.has(cell)) for (const image of images(size, mirror, cell)) found.add(image);
  }
  return [...found];
}

/** The cells above, to the right, below and to the left; null outside the grid. */
export function sides(size, cell) {
  const { row, col } = placeOf(size, cell);
  const last = size - 1;
  return [
    row > 0 ? cell - size : null,
    col < last ? cell + 1 : null,
    row < last ? cell + size : null,
    col > 0 ? cell - 1 : null,
  ];
}

/** The cells after `from` as far as `to`, since a quick pointer skips some. */
export function line(size, from, to) {
  const [start, end] = [placeOf(size, from), placeOf(size, to)];
  const steps = Math.max(Math.abs(end.row - start.row), Math.abs(end.col - start.col));
  const along = (axis, step) => Math.round(start[axis] + ((end[axis] - start[axis]) * (step + 1)) / steps);
  return Array.from({ length: steps }, (_, step) => cellAt(size, { row: along("row", step), col: along("col", step) }));
}

export function rectangle(size, corner, opposite) {
  const [one, other] = [placeOf(size, corner), placeOf(size, opposite)];
  const between = (place, axis) => (place[axis] - one[axis]) * (place[axis] - other[axis]) <= 0;
  const cells = [...Array(size * size).keys()];
  return cells.filter((cell) => between(placeOf(size, cell), "row") && between(placeOf(size, cell), "col"));
}

/** The cells of one tile that are joined to `seed` by their sides. */
export function region({ size, tiles }, seed) {
  const found = new Set([seed]);
  for (const cell of found) {
    for (const side of sides(size, cell)) if (tiles[side] === tiles[seed]) found.add(side);
  }
  return [...found];
}
