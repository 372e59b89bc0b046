// The dice of an attack, and the banner that hands the turn over.

import { isHigh } from "./camera.js";
import { byId, copyFigure, create } from "./scenery.js";

const BANNER_MS = 1100;
// Each face lists its pips, on a grid of three by three.
const FACES = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const [banner, dice] = [byId("banner"), byId("dice")];
let bannerTimer;

export function showBanner(seat, text, place) {
  banner.dataset.seat = seat;
  banner.replaceChildren(copyFigure(seat), text);
  banner.classList.toggle("low", isHigh(place));
  banner.hidden = false;
  clearTimeout(bannerTimer);
  bannerTimer = setTimeout(hideBanner, BANNER_MS);
}

export function hideBanner() {
  banner.hidden = true;
}

export function showDice(move, { isRolling }) {
  const { attack, attackBonus, defence, defenceBonus } = move.dice;
  hideBanner();
  dice.replaceChildren(
    drawRoll(move.playerIndex, attack, attackBonus, move.scores[0]),
    drawRoll(move.target, [defence], defenceBonus, move.scores[1]),
  );
  dice.classList.toggle("rolling", isRolling);
  dice.classList.toggle("low", isHigh(move));
  dice.hidden = false;
}

export function hideDice() {
  dice.hidden = true;
}

function drawRoll(seat, values, bonus, score) {
  const kept = values.indexOf(score - bonus);
  const faces = values.map((value, index) => drawDie(value, index === kept));
  const sum = bonus ? `${bonus > 0 ? "+" : "−"} ${Math.abs(bonus)} =` : "=";
  const total = create("b", {}, String(score).replace("-", "−"));
  const roll = create("span", { className: "roll" }, copyFigure(seat), ...faces, sum, total);
  roll.dataset.seat = seat;
  return roll;
}

function drawDie(value, isKept) {
  const pips = Array.from({ length: 9 }, (_, at) =>
    create("i", { className: FACES[value - 1].includes(at) ? "pip" : "" }),
  );
  return create("span", { className: isKept ? "die" : "die unused" }, ...pips);
}
