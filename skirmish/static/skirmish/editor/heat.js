// The heat map shows where a playtest's bots walked or fought: as marks over the board, and as words and figures.

import { toCell, toPosition } from "../../mapeditor/drawing.js";
import { byId, fillIn } from "../../mapeditor/editor/setup.js";
import { board, store } from "../../mapeditor/editor/workspace.js";

const BUSIEST = 3;
const KINDS = {
  walks: {
    name: gettext("Walking"),
    key: gettext("The larger a disc, the more often its cell was entered. The busiest cells:"),
    none: gettext("Nobody walked in these games."),
  },
  fights: {
    name: gettext("Fights"),
    key: gettext("The larger a burst, the more often a player was attacked on its cell. The busiest cells:"),
    none: gettext("Nobody attacked in these games."),
  },
};

const mean = new Intl.NumberFormat(document.documentElement.lang, { maximumSignificantDigits: 2 });
const createElement = (tag, properties) => Object.assign(document.createElement(tag), properties);
const layer = createElement("div", { id: "heat-layer", hidden: true, ariaHidden: true });
let report;
let isStale = false;

const getKind = () => byId("heat").querySelector(":checked").value;

/** `newReport` is undefined when there is no playtest. */
export function showHeat(newReport, isNowStale) {
  const isNew = newReport !== report;
  [report, isStale] = [newReport, isNowStale];
  if (isNew) drawCounts();
  placeLayer();
}

/** An earlier drawing's heat stays, faded, since it helps to mend the map. It cannot lie on a grid of another size. */
function placeLayer() {
  const kind = KINDS[getKind()];
  const isShown = Boolean(kind && report?.games) && report.walks.length === store.drawing.size;
  layer.hidden = byId("heat-badge").hidden = byId("heat-look").hidden = !isShown;
  layer.classList.toggle("stale", isStale);
  const sentence = isStale ? gettext("%(kind)s, on an earlier drawing") : gettext("Heat map: %(kind)s");
  if (isShown) byId("heat-badge").textContent = fillIn(sentence, { kind: kind.name });
}

function drawCounts() {
  const matrix = report?.games && report[getKind()];
  byId("heat-words").hidden = !matrix;
  if (!matrix) return;
  const kind = KINDS[getKind()];
  const cells = matrix
    .flat()
    .map((count, cell) => ({ count, ...toPosition(matrix.length, cell) }))
    .filter(({ count }) => count)
    .sort((one, other) => other.count - one.count);
  layer.dataset.kind = getKind();
  layer.replaceChildren(...cells.map((cell) => buildMark(cell, cells[0].count)));
  byId("heat-key").textContent = cells.length ? kind.key : kind.none;
  const sentence = gettext("Row %(row)s, column %(col)s: %(mean)s a game");
  const describe = (cell) => fillIn(sentence, { ...cell, mean: mean.format(cell.count / report.games) });
  const lines = cells.slice(0, BUSIEST).map((cell) => createElement("li", { textContent: describe(cell) }));
  byId("heat-busiest").replaceChildren(...lines);
  if (byId("heat-details").open) drawTable(matrix);
}

/** A mark's area follows its count, so that its colour only repeats what its size says. */
function buildMark({ row, col, count }, most) {
  const { size, starts, items } = store.drawing;
  const cell = toCell(size, { row, col });
  const mark = createElement("span", { className: items[cell] || starts.includes(cell) ? "over-piece" : "" });
  mark.style.gridArea = `${row + 1} / ${col + 1}`;
  mark.style.setProperty("--heat", Math.sqrt(count / most).toFixed(3));
  return mark;
}

function drawTable(matrix) {
  const buildRow = (heading, cells) => {
    const row = createElement("tr");
    row.append(heading, ...cells);
    return row;
  };
  const columns = matrix.map((_, col) => createElement("th", { scope: "col", textContent: col }));
  const rows = matrix.map((counts, row) =>
    buildRow(
      createElement("th", { scope: "row", textContent: row }),
      counts.map((count) => createElement("td", { textContent: count })),
    ),
  );
  byId("heat-counts").replaceChildren(buildRow(createElement("td"), columns), ...rows);
}

board.addLayer(layer);
byId("heat").addEventListener("change", () => {
  drawCounts();
  placeLayer();
});
byId("heat-details").addEventListener("toggle", drawCounts);
byId("heat-look").addEventListener("click", () => byId("viewport").scrollIntoView({ block: "nearest" }));
