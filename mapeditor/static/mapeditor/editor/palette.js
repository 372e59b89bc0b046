// The palette offers the tools, tiles and pieces, and counts the pieces that are placed.

import { isCtf } from "../drawing.js";
import { getPieceKind, listOccupiedCells } from "./pieces.js";
import { byId, fillIn, setup } from "./setup.js";

const studio = byId("studio");
const { tool, paint, mirror, zoom, overlay } = studio.elements;
// The pictures are copied now, since a copy that is made later may need a connection to load.
const pictures = new Map(
  [...tool, ...paint].map((input) => [input, input.closest("label").querySelector("img, svg").cloneNode(true)]),
);
const isTile = (value) => value in setup.tiling;

export function readPen() {
  const choice = isTile(paint.value) ? { tile: paint.value } : { piece: paint.value };
  return { tool: tool.value, mirror: mirror.value, ...choice };
}

export function setUpPalette(store, painter) {
  let lastTile = paint.value;

  // When the tool and the paint do not go together, the older choice changes, so that the newer one takes effect.
  studio.addEventListener("click", ({ target }) => {
    // A finger has no tooltip to tell it what an icon means.
    if (target.matches(".toolbar input")) byId("readout").textContent = target.ariaLabel;
    if (target.name === "paint") {
      if (isTile(paint.value)) lastTile = paint.value;
      if (!isTile(paint.value) || ["eraser", "hand"].includes(tool.value)) tool.value = "brush";
    } else if (target.name === "tool" && ["rectangle", "fill"].includes(tool.value)) {
      paint.value = lastTile;
    } else if (target === zoom) {
      if (!zoom.checked && tool.value === "hand") tool.value = "brush";
      studio.querySelector("[value=hand]").disabled = !zoom.checked;
    }
    // The style sheets read these attributes. With :has(), every move of a stroke would style all the cells again.
    Object.assign(studio.dataset, {
      tool: tool.value,
      mirror: mirror.value,
      zoom: zoom.checked,
      overlay: overlay.checked,
    });
    showChosenPaint();
    if (target === zoom) painter.board.cells[painter.cursor].scrollIntoView({ block: "nearest", inline: "center" });
  });

  showChosenPaint();
  byId("undo").addEventListener("click", () => store.undo());
  byId("redo").addEventListener("click", () => store.redo());
  store.watch((drawing) => {
    byId("undo").ariaDisabled = !store.canUndo;
    byId("redo").ariaDisabled = !store.canRedo;
    showCounters(drawing);
  });
}

/** On a phone the palette may be out of sight, so its choice is repeated beside the board. */
function showChosenPaint() {
  const usesPaint = !["eraser", "hand"].includes(tool.value);
  const input = studio.querySelector(`[name=${usesPaint ? "paint" : "tool"}]:checked`);
  byId("chosen-paint").replaceChildren(pictures.get(input), input.ariaLabel ?? input.closest("label").textContent);
}

function showCounters(drawing) {
  const kinds = listOccupiedCells(drawing).map((cell) => getPieceKind(drawing, cell));
  const count = (kind) => kinds.filter((each) => each === kind).length;
  const [players, starts, flags] = [setup.players[drawing.size], count("start"), count("flag")];
  const items = kinds.length - starts - flags;
  showCounter("start-count", starts, players, starts === players);
  showCounter("item-count", items, players, items >= players);
  showCounter("flag-count", flags, 1, flags > 0);
  byId("flag-count").hidden = !isCtf(drawing);
}

function showCounter(id, count, needed, met) {
  // More than enough is no fault, and “4 of 2” would look like one.
  const text = fillIn(gettext("%(found)s of %(needed)s"), { found: count, needed });
  byId(id).textContent = met && count > needed ? count : text;
  byId(id).className = `badge ${met ? "good" : "warn"}`;
}
