// These functions apply a stroke. Each time its path grows, it is applied afresh to the drawing from before it.

import { addReflections, listRectangle, listReflections, listRegion } from "./geometry.js";
import { getPieceKind, listOccupiedCells, movePieces, placePieces, removePieces } from "./pieces.js";

/** Apply a stroke. `pen` is `{ tool, mirror, tile, piece }`, and `path` the cells passed over, in order. */
export function applyStroke(drawing, pen, path) {
  if (pen.tool === "eraser") return eraseCells(drawing, listStrokeCells(drawing, pen, path));
  if (pen.piece) return applyPieceStroke(drawing, pen, path);
  return paintCells(drawing, pen.tile, listStrokeCells(drawing, pen, path));
}

/** List the cells that a stroke acts on. There is one flag, so it has no mirror image. */
export function listStrokeCells(drawing, { tool, mirror, piece }, path) {
  if (tool === "brush" && piece === "flag") return path;
  let cells = path;
  if (tool === "rectangle") cells = listRectangle(drawing.size, path[0], path.at(-1));
  if (tool === "fill") cells = listRegion(drawing, path.at(-1));
  return addReflections(drawing.size, mirror, cells);
}

function paintCells(drawing, tile, cells) {
  const tiles = [...drawing.tiles];
  for (const cell of cells) tiles[cell] = tile;
  return { ...drawing, tiles };
}

/** Remove the piece from each cell that has one, and turn the other cells to floor. */
function eraseCells(drawing, cells) {
  const withoutPiece = cells.filter((cell) => !getPieceKind(drawing, cell));
  return paintCells(removePieces(drawing, cells), "floor", withoutPiece);
}

/** A stroke from an empty cell places a piece where it ends. One from a piece moves it, and a tap takes it back. */
function applyPieceStroke(drawing, pen, path) {
  const startKind = getPieceKind(drawing, path[0]);
  if (startKind && path.length > 1) return dragPiece(drawing, pen.mirror, path);
  const cells = listStrokeCells(drawing, pen, path.slice(-1));
  const isSameKind = (cell) => getPieceKind(drawing, cell) === pen.piece;
  if (startKind === pen.piece) return removePieces(drawing, cells.filter(isSameKind));
  const replaced = pen.piece === "flag" ? listOccupiedCells(drawing).filter(isSameKind) : [];
  return placePieces(removePieces(drawing, replaced), pen.piece, cells);
}

/** Drag a piece with its reflections. They all stop at the last cell where none lands on another piece. */
function dragPiece(drawing, mirror, path) {
  const sources = listReflections(drawing.size, mirror, path[0]);
  for (const cell of path.toReversed()) {
    const moves = new Map();
    listReflections(drawing.size, mirror, cell).forEach((target, index) => {
      const source = sources[index];
      if (!moves.has(source) && getPieceKind(drawing, source) === getPieceKind(drawing, path[0]))
        moves.set(source, target);
    });
    const after = movePieces(drawing, moves);
    if (listOccupiedCells(after).length === listOccupiedCells(drawing).length) return after;
  }
  return drawing;
}
