// A drawing is a map as the browser holds it. It is never changed in place: each edit makes another.
//
//   { name, description, mode, size, tiles: [type, …], starts: [cell, …], items: { cell: item } }
//
// A cell is a number, counted row by row. An item on a start point is that start's marker.

export const toCell = (size, { row, col }) => row * size + col;
export const toPosition = (size, cell) => ({ row: Math.floor(cell / size), col: cell % size });
export const isInside = (size, { row, col }) => row >= 0 && row < size && col >= 0 && col < size;
export const isCtf = (drawing) => drawing.mode.toUpperCase() === "CTF";

export function createBlankDrawing(size) {
  const tiles = Array(size * size).fill("floor");
  return { name: "", description: "", mode: "classic", size, tiles, starts: [], items: {} };
}

/** Convert the API's map. A start point outside the grid or on another one could not be seen, so it is left out. */
export function fromMap({ name, description, mode, size, grid, startPoints }) {
  const cells = grid.matrix.flat();
  const starts = startPoints.filter((place) => isInside(size, place)).map((place) => toCell(size, place));
  const items = Object.fromEntries(cells.flatMap(({ item }, cell) => (item ? [[cell, item]] : [])));
  return { name, description, mode, size, tiles: cells.map(({ type }) => type), starts: [...new Set(starts)], items };
}

export function toMap({ name, description, mode, size, tiles, starts, items }) {
  const cells = tiles.map((type, cell) => ({ type, item: items[cell] }));
  const matrix = Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size));
  return { name, description, mode, grid: { matrix }, startPoints: starts.map((cell) => toPosition(size, cell)) };
}

export const isEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const cleanName = (drawing) => ({ ...drawing, name: drawing.name.trim().normalize() });

/** Tell whether two drawings would be stored alike, since the server trims and normalises a name. */
export const isSameMap = (one, other) => isEqual(cleanName(one), cleanName(other));

/** Return the drawing on a grid of another size, keeping its top left corner. */
export function resizeDrawing(drawing, size) {
  const fits = (cell) => isInside(size, toPosition(drawing.size, cell));
  const toNewCell = (cell) => toCell(size, toPosition(drawing.size, cell));
  const { tiles, items } = createBlankDrawing(size);
  drawing.tiles.forEach((tile, cell) => {
    if (!fits(cell)) return;
    tiles[toNewCell(cell)] = tile;
    if (drawing.items[cell]) items[toNewCell(cell)] = drawing.items[cell];
  });
  return { ...drawing, size, tiles, starts: drawing.starts.filter(fits).map(toNewCell), items };
}
