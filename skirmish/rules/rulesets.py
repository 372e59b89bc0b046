"""The numbers of the game. A game keeps its version, so a released ruleset is never edited: add another."""

from typing import NamedTuple


class Ruleset(NamedTuple):
    version: int
    health: int
    movement: int
    walks: int
    """A turn has at most this many walks, since those on ice cost nothing and could go on for ever."""
    attack_die: int
    defence_die: int
    attack_bonus: int
    ice_penalty: int
    """Whoever stands on ice loses this much from an attack or a defence."""
    guard_defence: int
    """A player on guard adds this to its defence. It makes the first blow weak, so nobody gains by waiting."""
    flag_weight: int
    """The carrier of a heavy flag has this many movement points fewer."""
    flag_penalty: int
    """It also loses this much from its defence, so that the first to reach the flag does not simply run home."""
    flag_knockouts: int
    """The flag is heavy for a team until it has this many knock-outs, so that no defence holds for ever."""
    sword_attack: int
    shield_defence: int
    boots_movement: int
    key_movement: int
    """Opening or closing a door with the key gives this many movement points."""
    potion_health: int
    chest_healing: int
    round_limit: int
    knockouts_to_win: int = 3
    hands: int = 2


CURRENT = Ruleset(
    version=1,
    health=16,
    movement=4,
    walks=6,
    attack_die=6,
    defence_die=6,
    attack_bonus=3,
    ice_penalty=2,
    guard_defence=2,
    flag_weight=2,
    flag_penalty=5,
    flag_knockouts=4,
    sword_attack=1,
    shield_defence=1,
    boots_movement=2,
    key_movement=3,
    potion_health=5,
    chest_healing=1,
    round_limit=50,
)
RULESETS = {CURRENT.version: CURRENT}
