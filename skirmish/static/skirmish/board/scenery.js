// What never changes in a game, and the small helpers that every part of the board uses.

export const byId = (id) => document.getElementById(id);
export const readJson = (id) => JSON.parse(byId(id).textContent);
export const scenery = readJson("scenery");

/** A cell is a number, counted row by row. A place is `{ row, col }`, as the server writes it. */
export const toCell = ({ row, col }) => row * scenery.size + col;
export const toPlace = (cell) => ({ row: Math.floor(cell / scenery.size), col: cell % scenery.size });
export const findAt = (things, cell) => things.find((thing) => toCell(thing) === cell);
export const fillIn = (text, values) => interpolate(text, values, true);
export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const figures = [...document.querySelectorAll(".piece .figure")];

export const copyFigure = (seat) => figures[seat].cloneNode(true);
