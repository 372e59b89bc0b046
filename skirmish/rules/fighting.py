"""An attack: its dice, and its odds before they are rolled."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from skirmish.rules.items import Effect
from skirmish.rules.positions import Player, Position


class Duel(NamedTuple):
    """All that decides an attack but the dice."""

    attack_die: int
    attack_dice: int
    """The attacker rolls this many dice, and keeps the best."""
    attack_bonus: int
    defence_die: int
    defence_bonus: int

    def count_damage(self, attack: tuple[int, ...], defence: int) -> int:
        return max(0, max(attack) + self.attack_bonus - defence - self.defence_bonus)


class Roll(NamedTuple):
    attack: tuple[int, ...]
    attack_bonus: int
    defence: int
    defence_bonus: int
    damage: int
    """This can be more than the health that the defender had."""


class Odds(NamedTuple):
    hit: Fraction
    knockout: Fraction
    damage: Fraction
    """The defender loses this much health on average."""


def build_duel(position: Position, attacker: Player, defender: Player) -> Duel:
    ruleset, ice = position.ruleset, position.board.ice
    return Duel(
        attack_die=ruleset.attack_die,
        attack_dice=1 + attacker.has(Effect.GEM),
        attack_bonus=ruleset.attack_bonus
        + ruleset.sword_attack * attacker.has(Effect.SWORD)
        - ruleset.ice_penalty * (attacker.cell in ice),
        defence_die=ruleset.defence_die,
        defence_bonus=ruleset.shield_defence * defender.has(Effect.SHIELD)
        + ruleset.guard_defence * defender.on_guard
        - ruleset.flag_penalty * position.is_burdened(defender)
        - ruleset.ice_penalty * (defender.cell in ice),
    )


def make_dice(seed: int, move_number: int) -> Random:
    """Return the generator for one move of a game with a seed. Number 0 draws the starts and the order of play."""
    return Random(f"{seed}/{move_number}")


def roll_dice(duel: Duel, generator: Random) -> Roll:
    attack = tuple(generator.randint(1, duel.attack_die) for _ in range(duel.attack_dice))
    defence = generator.randint(1, duel.defence_die)
    return Roll(attack, duel.attack_bonus, defence, duel.defence_bonus, duel.count_damage(attack, defence))


def compute_odds(position: Position, attacker: Player, defender: Player) -> Odds:
    return compute_duel_odds(build_duel(position, attacker, defender), defender.health, defender.has(Effect.POTION))


@cache
def compute_duel_odds(duel: Duel, health: int, has_potion: bool) -> Odds:
    attacks = product(range(1, duel.attack_die + 1), repeat=duel.attack_dice)
    rolls = product(attacks, range(1, duel.defence_die + 1))
    losses = Counter(min(health, duel.count_damage(attack, defence)) for attack, defence in rolls)
    total = losses.total()
    return Odds(
        hit=Fraction(total - losses[0], total),
        knockout=Fraction(0 if has_potion else losses[health], total),
        damage=Fraction(sum(loss * count for loss, count in losses.items()), total),
    )
