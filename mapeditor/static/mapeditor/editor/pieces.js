// A piece is what stands on a cell. Its kind is "start", "flag", or one of the items that have a picture.

import { setup } from "./setup.js";

export function getPieceKind(drawing, cell) {
  if (drawing.starts.includes(cell)) return "start";
  const item = drawing.items[cell];
  if (!item) return null;
  const words = [item.id, item.name].map((word) => (typeof word === "string" ? word.trim().toLowerCase() : ""));
  if (words.includes("flag") || words.includes("drapeau")) return "flag";
  return words.find((word) => Object.hasOwn(setup.itemNames, word)) ?? "chest";
}

export const listOccupiedCells = (drawing) => [
  ...new Set([...drawing.starts, ...Object.keys(drawing.items).map(Number)]),
];

export function removePieces(drawing, cells) {
  const items = { ...drawing.items };
  for (const cell of cells) delete items[cell];
  return { ...drawing, starts: drawing.starts.filter((cell) => !cells.includes(cell)), items };
}

/** Put a piece on each cell, in place of any other. */
export function placePieces(drawing, kind, cells) {
  const fresh = cells.filter((cell) => getPieceKind(drawing, cell) !== kind);
  const cleared = removePieces(drawing, fresh);
  if (kind === "start") return { ...cleared, starts: [...cleared.starts, ...fresh] };
  const item = { id: kind, name: kind[0].toUpperCase() + kind.slice(1) };
  return { ...cleared, items: { ...cleared.items, ...Object.fromEntries(fresh.map((cell) => [cell, item])) } };
}

/** Apply `moves`, a Map from cell to cell. A start point keeps its number, and an item all of its fields. */
export function movePieces(drawing, moves) {
  const after = (cell) => moves.get(cell) ?? cell;
  const items = Object.entries(drawing.items).map(([cell, item]) => [after(Number(cell)), item]);
  return { ...drawing, starts: drawing.starts.map(after), items: Object.fromEntries(items) };
}
