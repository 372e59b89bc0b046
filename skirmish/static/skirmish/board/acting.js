// Acting a move out on the board, slowly enough to be followed by eye. The caller then draws the position that it gave.

import { sleep } from "../../core/live.js";
import { addTag, clearTrails, drawGround, drawHealth, extendTrail, pieces, put, removeTags } from "./board.js";
import { centre, reveal } from "./camera.js";
import { markEdges } from "./edges.js";
import { hideDice, showDice } from "./overlays.js";
import { findAt, isStill, toCell } from "./scenery.js";

const MS = { pan: 300, cell: 140, longestWalk: 1500, rest: 120, look: 500, door: 300, roll: 420, read: 900, fall: 380 };

const toTranslation = ({ row, col }) => `${col * 100}% ${row * 100}%`;

/**
 * `before` is the position that the board shows. `rate` multiplies the speed, and aborting `signal` ends every wait.
 * Whoever made the move at this screen, `isOwn`, needs no time to see what it was.
 */
export async function actOut({ move, field }, before, { rate, signal, isOwn = false }) {
  const wait = (ms) => sleep(ms / rate, signal);
  const animate = async (element, keyframes, ms) => {
    if (isStill() || signal.aborted) return;
    const animation = element.animate(keyframes, { duration: ms / rate, fill: "forwards" });
    await wait(ms);
    animation.cancel();
  };
  const scene = { move, before, after: field, wait, animate, pause: (ms) => (isOwn ? null : wait(ms)) };
  if (move.action !== "end") {
    clearAttack();
    if (reveal(before.players[move.playerIndex])) await wait(MS.pan);
    await { walk, attack, open: swingDoor, close: swingDoor, resign: leave }[move.action](scene);
  }
  if (field.currentPlayerIndex !== before.currentPlayerIndex) clearTrails([field.currentPlayerIndex]);
}

/** Show what a move did without any motion, as a replay does after a jump. */
export function showTraces({ move }, before) {
  clearTrails();
  clearAttack();
  if (move?.path) extendTrail(move.playerIndex, [before.players[move.playerIndex], ...move.path]);
  if (move?.dice) showBlow(move);
}

export function clearAttack() {
  hideDice();
  removeTags("blow", "miss");
}

async function walk({ move, before, animate, pause }) {
  const [seat, ms] = [move.playerIndex, Math.min(MS.cell, MS.longestWalk / move.path.length)];
  let [from, items] = [before.players[seat], before.items];
  for (const to of move.path) {
    put(pieces[seat], to);
    centre(to);
    markEdges({ ...before, players: before.players.with(seat, { ...before.players[seat], ...to }) });
    const top = { row: (from.row + to.row) / 2 - 0.16, col: (from.col + to.col) / 2 };
    await animate(pieces[seat], { translate: [from, top, to].map(toTranslation) }, ms);
    extendTrail(seat, [from, to]);
    if (findAt(move.taken ?? [], toCell(to))) {
      items = items.filter((item) => toCell(item) !== toCell(to));
      drawGround({ ...before, items });
    }
    from = to;
  }
  await pause(isStill() ? MS.look : MS.rest);
}

async function swingDoor({ move, before, after, animate, pause }) {
  await lunge(move, before, animate);
  drawGround(after);
  await pause(MS.door);
}

async function attack({ move, before, after, wait, animate, pause }) {
  const target = pieces[move.target];
  if (!isStill()) {
    showDice(move, { isRolling: true });
    await wait(MS.roll);
  }
  await lunge(move, before, animate);
  showBlow(move);
  drawHealth(target, move.returnedTo ? 0 : after.players[move.target].health);
  if (move.dice.damage) await animate(target.firstChild, { rotate: ["0deg", "-16deg", "12deg", "-6deg", "0deg"] }, 260);
  // The dice stay until the next move, so a player who goes on playing reads them at leisure.
  await (after.currentPlayerIndex === move.playerIndex ? pause(MS.read) : wait(MS.read));
  if (move.returnedTo) await animate(target.firstChild, { rotate: "200deg", scale: 0.2, opacity: 0 }, MS.fall);
}

async function leave({ move, animate, pause }) {
  await animate(pieces[move.playerIndex], { opacity: 0 }, MS.fall);
  pieces[move.playerIndex].hidden = true;
  await pause(MS.look);
}

function lunge(move, before, animate) {
  const from = before.players[move.playerIndex];
  const to = { row: from.row + (move.row - from.row) * 0.45, col: from.col + (move.col - from.col) * 0.45 };
  return animate(pieces[move.playerIndex], { translate: [from, to, from].map(toTranslation) }, 180);
}

function showBlow(move) {
  showDice(move, { isRolling: false });
  if (!move.dice.damage) return addTag("miss", move, gettext("Missed"));
  addTag("blow", move, move.returnedTo ? gettext("Knock-out!") : `−${move.dice.damage}`);
}
