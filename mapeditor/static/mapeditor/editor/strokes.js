// What a stroke does to a drawing. It is worked out afresh from the drawing before it each time its path grows.

import { images, mirrored, rectangle, region } from "./geometry.js";
import { kindAt, moved, occupied, placed, without } from "./pieces.js";

/** `pen` is `{ tool, mirror, tile, piece }`, and `path` the cells passed over, in order. */
export function stroked(drawing, pen, path) {
  if (pen.tool === "eraser") return erased(drawing, reach(drawing, pen, path));
  if (pen.piece) return withPiece(drawing, pen, path);
  return painted(drawing, pen.tile, reach(drawing, pen, path));
}

/** The cells that a stroke acts on. There is one flag, so it has no mirror image. */
export function reach(drawing, { tool, mirror, piece }, path) {
  if (tool === "brush" && piece === "flag") return path;
  let cells = path;
  if (tool === "rectangle") cells = rectangle(drawing.size, path[0], path.at(-1));
  if (tool === "fill") cells = region(drawing, path.at(-1));
  return mirrored(drawing.size, mirror, cells);
}

function painted(drawing, tile, cells) {
  const tiles = [...drawing.tiles];
  for (const cell of cells) tiles[cell] = tile;
  return { ...drawing, tiles };
}

/** A piece goes first, and leaves its tile. */
function erased(drawing, cells) {
  const bare = cells.filter((cell) => !kindAt(drawing, cell));
  return painted(without(drawing, cells), "floor", bare);
}

/** A stroke from an empty cell places a piece where it ends. One from a piece moves it, and a tap takes it back. */
function withPiece(drawing, pen, path) {
  const held = kindAt(drawing, path[0]);
  if (held && path.length > 1) return dragged(drawing, pen.mirror, path);
  const cells = reach(drawing, pen, path.slice(-1));
  const alike = (cell) => kindAt(drawing, cell) === pen.piece;
  if (held === pen.piece) return without(drawing, cells.filter(alike));
  const replaced = pen.piece === "flag" ? occupied(drawing).filter(alike) : [];
  return placed(without(drawing, replaced), pen.piece, cells);
}

/** Its mirror images follow a piece. They all stop at the last cell where none lands on another piece. */
function dragged(drawing, mirror, path) {
  const sources = images(drawing.size, mirror, path[0]);
  for (const cell of path.toReversed()) {
    const moves = new Map();
    images(drawing.size, mirror, cell).forEach((target, index) => {
      const source = sources[index];
      if (!moves.has(source) && kindAt(drawing, source) === kindAt(drawing, path[0])) moves.set(source, target);
    });
    const after = moved(drawing, moves);
    if (occupied(after).length === occupied(drawing).length) return after;
  }
  return drawing;
}
