// The panels that follow the board: the round, whose turn it is, and the players.

import { drawHealth } from "./board.js";
import { byId, copyFigure, create, fillIn, scenery } from "./scenery.js";
import { describePlayer, listBudget, nameItem } from "./words.js";

const [round, controls, turnFigure, turnText, budget] = ["round", "controls", "turn-figure", "turn-text", "budget"].map(
  byId,
);

export const cards = scenery.players.map(({ seat }) => document.querySelector(`.card[data-seat="${seat}"]`));

/** `words` names the seats' holders and turns, and `held` lists the seats that are played here. */
export function drawPanels(field, { words, held = [] }) {
  const seat = field.winners?.[0] ?? field.currentPlayerIndex;
  round.textContent = fillIn(gettext("Round %(round)s of %(limit)s"), {
    round: field.round,
    limit: scenery.rules.roundLimit,
  });
  if (controls.dataset.seat !== String(seat)) turnFigure.replaceChildren(copyFigure(seat));
  controls.dataset.seat = seat;
  turnText.textContent = field.winners ? words.status : words.turns[seat];
  const left = field.winners ? [] : listBudget(field);
  budget.replaceChildren(...left.map(([text, isSpent]) => create("span", { className: isSpent ? "spent" : "" }, text)));
  cards.forEach((card, each) => {
    drawCard(card, field, each, words.holders[each]);
    card.classList.toggle("mine", held.includes(each));
  });
}

function drawCard(card, field, seat, holder) {
  const player = field.players[seat];
  const find = (name) => card.querySelector(`.${name}`);
  card.ariaLabel = describePlayer(field, seat, holder);
  card.ariaCurrent = seat === field.currentPlayerIndex && !field.winners ? "true" : null;
  card.classList.toggle("left", Boolean(player.left));
  find("holder").textContent = holder;
  find("points").textContent = player.health;
  find("guard").classList.toggle("down", !player.onGuard);
  find("guard").title = player.onGuard ? gettext("On guard.") : gettext("Off guard.");
  drawHealth(card, player.health);
  // Knock-outs win only a game without teams, so only there are the missing ones shown.
  find("knockouts").textContent = scenery.players[seat].teamName
    ? `★ ${player.knockouts}`
    : "★".repeat(player.knockouts).padEnd(scenery.rules.knockoutsToWin, "☆");
  const things = player.items.map((item) => ({ src: scenery.items[item.effect].image, alt: nameItem(item) }));
  if (player.hasFlag) things.push({ src: scenery.flag.image, alt: scenery.flag.name });
  if (find("hands").dataset.look === JSON.stringify(things)) return;
  find("hands").dataset.look = JSON.stringify(things);
  find("hands").replaceChildren(...things.map((thing) => create("img", { ...thing, title: thing.alt })));
}
