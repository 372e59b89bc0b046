// These functions list the cells that a gesture covers.

import { toCell, toPosition } from "../drawing.js";

// Each pair says whether a reflection flips the row, and whether it flips the column.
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

/** List a cell and its reflections, always in the same order. On the middle line of an odd grid, some repeat. */
export function listReflections(size, mirror, cell) {
  const { row, col } = toPosition(size, cell);
  const flip = (flipped, index) => (flipped ? size - 1 - index : index);
  return MIRRORS[mirror].map(([rows, cols]) => toCell(size, { row: flip(rows, row), col: flip(cols, col) }));
}

export function addReflections(size, mirror, cells) {
  const result = new Set();
  for (const cell of cells) {
    if (!result.has(cell)) for (const image of listReflections(size, mirror, cell)) result.add(image);
  }
  return [...result];
}

/** List the cells above, to the right, below and to the left, with null for one outside the grid. */
export function listNeighbours(size, cell) {
  const { row, col } = toPosition(size, cell);
  const last = size - 1;
  return [
    row > 0 ? cell - size : null,
    col < last ? cell + 1 : null,
    row < last ? cell + size : null,
    col > 0 ? cell - 1 : null,
  ];
}

/** List the cells after `from` as far as `to`, since a quick pointer skips some. */
export function listLine(size, from, to) {
  const [start, end] = [toPosition(size, from), toPosition(size, to)];
  const steps = Math.max(Math.abs(end.row - start.row), Math.abs(end.col - start.col));
  const along = (axis, step) => Math.round(start[axis] + ((end[axis] - start[axis]) * (step + 1)) / steps);
  return Array.from({ length: steps }, (_, step) => toCell(size, { row: along("row", step), col: along("col", step) }));
}

export function listRectangle(size, corner, opposite) {
  const [one, other] = [toPosition(size, corner), toPosition(size, opposite)];
  const between = (place, axis) => (place[axis] - one[axis]) * (place[axis] - other[axis]) <= 0;
  const cells = [...Array(size * size).keys()];
  return cells.filter((cell) => between(toPosition(size, cell), "row") && between(toPosition(size, cell), "col"));
}

/** List the cells of one tile that are joined to `seed` by their sides. */
export function listRegion({ size, tiles }, seed) {
  const result = new Set([seed]);
  for (const cell of result) {
    for (const side of listNeighbours(size, cell)) if (tiles[side] === tiles[seed]) result.add(side);
  }
  return [...result];
}
