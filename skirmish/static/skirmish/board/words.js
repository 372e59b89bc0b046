// Cells and players in words, for the line under the board and for screen readers.

import { getTile } from "./board.js";
import { fillIn, findAt, scenery, toCell, toPlace } from "./scenery.js";

export function nameItem({ effect, name }) {
  return name ? `${name} (${scenery.items[effect].name})` : scenery.items[effect].name;
}

const describeItem = (item) =>
  fillIn(gettext("%(name)s: %(text)s"), { name: nameItem(item), text: scenery.items[item.effect].text });

const join = (sentences) => sentences.filter(Boolean).join(" ");

export function describePlayer(field, seat, holder) {
  const [player, { name, teamName }] = [field.players[seat], scenery.players[seat]];
  const who = `${name} (${[holder, teamName].filter(Boolean).join(", ")})`;
  if (player.left) return fillIn(gettext("%(who)s has left the game."), { who });
  const summary = ngettext(
    "%(who)s: health %(health)s of %(most)s, %(count)s knock-out.",
    "%(who)s: health %(health)s of %(most)s, %(count)s knock-outs.",
    player.knockouts,
  );
  return join([
    fillIn(summary, { who, health: player.health, most: scenery.rules.health, count: player.knockouts }),
    player.onGuard ? gettext("On guard.") : gettext("Off guard."),
    player.hasFlag && (field.flagIsHeavy ? gettext("Carries the flag, which is heavy.") : gettext("Carries the flag.")),
    ...player.items.map(describeItem),
  ]);
}

/** Say what is on a cell. Bare ground gives an empty text. */
export function describeContent(field, cell, holders) {
  const seat = field.players.findIndex((player) => !player.left && toCell(player) === cell);
  const home = field.players.findIndex(({ start }) => toCell(start) === cell);
  const item = findAt(field.items, cell);
  return join([
    seat >= 0 && describePlayer(field, seat, holders[seat]),
    item && describeItem(item),
    field.flag && toCell(field.flag) === cell && `${scenery.flag.name}.`,
    home >= 0 && home !== seat && fillIn(gettext("%(who)s starts here."), { who: scenery.players[home].name }),
  ]);
}

export function describePlace(field, cell) {
  const content = scenery.tiles[getTile(field, cell)[0]];
  return `${fillIn(gettext("Row %(row)s, column %(col)s: %(content)s"), { ...toPlace(cell), content })}.`;
}

/** List what is left of the turn, each with whether it is spent. The number of walks matters only near its end. */
export function listBudget({ movement, acted, walks }) {
  const count = (text, number) => [fillIn(text, { count: number }), !number];
  const budget = [
    count(ngettext("%(count)s movement point", "%(count)s movement points", movement), movement),
    [acted ? gettext("action used") : gettext("one action"), acted],
  ];
  return walks > 2 ? budget : [...budget, count(ngettext("%(count)s walk", "%(count)s walks", walks), walks)];
}
