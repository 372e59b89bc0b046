// While the board is zoomed in, whoever is out of view is shown at the edge, in their direction. So is the flag's goal.

import { byId, copyFigure, create, scenery } from "./scenery.js";

const [viewport, sheet, edges] = ["viewport", "sheet", "edges"].map(byId);
const figures = scenery.players.map(({ seat }) => copyFigure(seat));
const goal = create("img", { alt: "" });
let marks = [];

export function markEdges({ players, flag }) {
  marks = players.flatMap((player, seat) => (player.left ? [] : [[figures[seat], player]]));
  const carrier = players.findIndex(({ hasFlag }) => hasFlag);
  if (flag || carrier >= 0) {
    const image = flag ? scenery.flag.image : scenery.players[carrier].startImage;
    if (goal.getAttribute("src") !== image) goal.src = image;
    marks.push([goal, flag ?? players[carrier].start]);
  }
  placeMarks();
}

function placeMarks() {
  const [width, half] = [sheet.clientWidth / scenery.size, viewport.clientWidth / 2];
  // An offset is 0 in the middle of the view, and 1 or -1 at its edges.
  const toOffset = (index, scrolled) => ((index + 0.5) * width - scrolled - half) / half;
  const outside = marks.filter(([mark, { row, col }]) => {
    const [x, y] = [toOffset(col, viewport.scrollLeft), toOffset(row, viewport.scrollTop)];
    const distance = Math.max(Math.abs(x), Math.abs(y));
    mark.style.setProperty("--x", x / distance);
    mark.style.setProperty("--y", y / distance);
    return distance > 1;
  });
  edges.replaceChildren(...outside.map(([mark]) => mark));
}

viewport.addEventListener("scroll", placeMarks, { passive: true });
new ResizeObserver(placeMarks).observe(sheet);
