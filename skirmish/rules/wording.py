"""The rules in words. They are built from a ruleset, so that no page repeats a number."""

from core.plain.phrases import Phrase
from mapeditor.rules import Mode
from skirmish.rules.items import Effect
from skirmish.rules.rulesets import Ruleset


def describe_rules(ruleset: Ruleset, mode: Mode) -> list[Phrase]:
    """Return all the rules but the items' effects, as short paragraphs. The first is the aim of the game."""
    *aims, limit = _describe_flag(ruleset) if mode is Mode.CTF else _describe_classic(ruleset)
    return [
        *aims,
        Phrase(
            "On your turn, spend up to {movement} movement points, in at most {walks} walks, and take one action, in "
            "any order. Ice costs 0, floor or an open door 1, and water 2. Walls, closed doors and players block.",
            movement=ruleset.movement,
            walks=ruleset.walks,
        ),
        Phrase("An action opens or closes a door next to you, or attacks a rival next to you."),
        Phrase(
            "An attack is a die plus {bonus} against the rival’s die, and the rival loses the difference in health. "
            "Whoever stands on ice has {ice} less, in attack and in defence.",
            bonus=ruleset.attack_bonus,
            ice=ruleset.ice_penalty,
        ),
        Phrase(
            "You are on guard, with {guard} more in defence, until you attack. Your next turn puts you back on guard.",
            guard=ruleset.guard_defence,
        ),
        Phrase(
            "You have {health} health. At 0 you are knocked out: you drop everything, and return to your start healed.",
            health=ruleset.health,
        ),
        Phrase(
            "Walk over an item to pick it up. You carry {hands}: stop on another to trade your oldest for it. Two of a "
            "kind do not add up.",
            hands=ruleset.hands,
        ),
        limit,
    ]


def name_effect(effect: Effect) -> Phrase:
    return {
        Effect.SWORD: Phrase("Sword"),
        Effect.SHIELD: Phrase("Shield"),
        Effect.POTION: Phrase("Potion"),
        Effect.KEY: Phrase("Key"),
        Effect.BOOTS: Phrase("Boots"),
        Effect.GEM: Phrase("Gem"),
        Effect.CHEST: Phrase("Chest"),
    }[effect]


def describe_effect(ruleset: Ruleset, effect: Effect) -> Phrase:
    return {
        Effect.SWORD: Phrase("Adds {amount} to your attacks.", amount=ruleset.sword_attack),
        Effect.SHIELD: Phrase("Adds {amount} to your defence.", amount=ruleset.shield_defence),
        Effect.POTION: Phrase(
            "Saves you from one knock-out, and leaves you with {amount} health.", amount=ruleset.potion_health
        ),
        Effect.KEY: Phrase(
            "Gives you {amount} movement points when you open or close a door.", amount=ruleset.key_movement
        ),
        Effect.BOOTS: Phrase(
            "Adds {amount} to your movement points as each turn begins, unless you carry a heavy flag.",
            amount=ruleset.boots_movement,
        ),
        Effect.GEM: Phrase("You attack with the better of two dice."),
        Effect.CHEST: Phrase(
            "Gives you back {amount} health as each turn begins, unless a rival is next to you.",
            amount=ruleset.chest_healing,
        ),
    }[effect]


def _describe_classic(ruleset: Ruleset) -> tuple[Phrase, ...]:
    return (
        Phrase("The first to {knockouts} knock-outs wins.", knockouts=ruleset.knockouts_to_win),
        Phrase(
            "After {rounds} rounds, the most knock-outs wins, then the most damage dealt. Those still level share.",
            rounds=ruleset.round_limit,
        ),
    )


def _describe_flag(ruleset: Ruleset) -> tuple[Phrase, ...]:
    return (
        Phrase("Carry the flag to your own start and stop there, and your team wins."),
        Phrase(
            "Stop on the flag to lift it, which spends your movement points. Until your team has {knockouts} "
            "knock-outs it is heavy: you have {weight} movement points fewer, and {penalty} less in defence.",
            knockouts=ruleset.flag_knockouts,
            weight=ruleset.flag_weight,
            penalty=ruleset.flag_penalty,
        ),
        Phrase(
            "After {rounds} rounds, the team with the flag wins, or else the most knock-outs, then the most damage "
            "dealt. Teams still level share.",
            rounds=ruleset.round_limit,
        ),
    )
