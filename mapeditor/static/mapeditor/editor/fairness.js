// This module shows how fair the map is, as figures beside the board and as an overlay on it.

import { toCell } from "../drawing.js";
import { listNeighbours } from "./geometry.js";
import { byId, fillIn, setup } from "./setup.js";

const MEASURES = ["territory", "nearestItem", "nearestRival", "flag"];
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
const getStartColour = (start) => setup.colours[start % setup.colours.length];

/** `fairness` is null for a map that cannot be measured, and undefined while there is no report. */
export function showFairness(board, fairness) {
  byId("fairness-figures").hidden = !fairness;
  byId("fairness-wait").hidden = fairness !== null;
  showOverlay(board, fairness);
  if (!fairness) {
    byId("overlay-balance").textContent = fillIn(gettext("Balance: %(balance)s"), { balance: "?" });
    return;
  }
  // The percentage is rounded down, so that only an even map shows 100.
  const balance = percent.format(Math.floor(fairness.balance * 100 + 1e-9) / 100);
  byId("balance").textContent = balance;
  byId("balance-meter").value = fairness.balance;
  byId("overlay-balance").textContent = fillIn(gettext("Balance: %(balance)s"), { balance });
  byId("standings").replaceChildren(...fairness.starts.map(buildStandingRow));
  const count = fairness.chokepoints.length;
  byId("chokepoints").textContent = count
    ? interpolate(
        ngettext(
          "%s chokepoint, whose loss would split the map",
          "%s chokepoints, each of whose loss would split the map",
          count,
        ),
        [count],
      )
    : gettext("No chokepoint: no single cell can split the map");
}

function buildStandingRow(standing, start) {
  const row = byId("standing").content.cloneNode(true);
  const disc = row.querySelector(".disc");
  disc.textContent = start + 1;
  disc.style.backgroundColor = getStartColour(start);
  for (const [index, cell] of row.querySelectorAll("td").entries()) cell.textContent = standing[MEASURES[index]] ?? "–";
  return row;
}

function showOverlay(board, fairness) {
  const [owners, costs] = [fairness?.owners.flat() ?? [], fairness?.costs.flat() ?? []];
  board.mark("chokepoint", fairness?.chokepoints.map((place) => toCell(board.size, place)) ?? []);
  board.cells.forEach((element, cell) => {
    const [owner, cost] = [owners[cell] ?? null, costs[cell] ?? null];
    // A line runs round each territory, so that it is not told by its colour alone.
    const edges = listNeighbours(board.size, cell).map((side) =>
      owner === null || owners[side] === owner ? "0" : "2px",
    );
    element.dataset.cost = cost ?? "";
    element.style.setProperty("--owner", owner === null ? "transparent" : getStartColour(owner));
    element.style.setProperty("--edges", edges.join(" "));
    element.ariaDescription = cost === null ? null : describeCell(owner, cost, element.matches(".chokepoint"));
  });
}

function describeCell(owner, cost, isChokepoint) {
  const sentence =
    owner === null
      ? gettext("Contested, at a cost of %(cost)s.")
      : gettext("Start point %(number)s reaches it first, at a cost of %(cost)s.");
  return fillIn(sentence, { number: owner + 1, cost }) + (isChokepoint ? ` ${gettext("Chokepoint.")}` : "");
}
