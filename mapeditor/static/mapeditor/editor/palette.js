// The tools, tiles and pieces to choose from, and the counters beside them.

import { isCtf } from "../drawing.js";
import { kindAt, occupied } from "./pieces.js";
import { byId, say, setup } from "./setup.js";

const studio = byId("studio");
const { tool, paint, mirror, zoom, overlay } = studio.elements;
const isTile = (value) => value in setup.tiling;

export function readPen() {
  const choice = isTile(paint.value) ? { tile: paint.value } : { piece: paint.value };
  return { tool: tool.value, mirror: mirror.value, ...choice };
}

export function runPalette(desk, hand) {
  let lastTile = paint.value;

  // The other choice gives way, so that the next stroke always does what was just asked for.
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
    // For the style sheets. With :has() instead, every move of a stroke would style all the cells again.
    Object.assign(studio.dataset, {
      tool: tool.value,
      mirror: mirror.value,
      zoom: zoom.checked,
      overlay: overlay.checked,
    });
    if (target === zoom) hand.board.cells[hand.cursor].scrollIntoView({ block: "nearest", inline: "center" });
  });

  byId("undo").addEventListener("click", () => desk.undo());
  byId("redo").addEventListener("click", () => desk.redo());
  desk.watch((drawing) => {
    byId("undo").ariaDisabled = !desk.canUndo;
    byId("redo").ariaDisabled = !desk.canRedo;
    showCounters(drawing);
  });
}

function showCounters(drawing) {
  const kinds = occupied(drawing).map((cell) => kindAt(drawing, cell));
  const count = (kind) => kinds.filter((each) => each === kind).length;
  const [players, starts, flags] = [setup.players[drawing.size], count("start"), count("flag")];
  const items = kinds.length - starts - flags;
  showCounter("start-count", starts, players, starts === players);
  showCounter("item-count", items, players, items >= players);
  showCounter("flag-count", flags, 1, flags > 0);
  byId("flag-count").hidden = !isCtf(drawing);
}

function showCounter(id, found, needed, met) {
  byId(id).textContent = say(gettext("%(found)s of %(needed)s"), { found, needed });
  byId(id).className = `badge ${met ? "good" : "warn"}`;
}
