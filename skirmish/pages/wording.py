"""Players, moves and results in words."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from core.i18n import translate
from core.plain.phrases import Phrase, Plural
from skirmish import rules
from skirmish.bots import Level
from skirmish.models import BOT_NAMES, Game
from skirmish.rules import Action, Ending
from skirmish.rules.forms import CarriedItem, Dice, MovedThing, PlayedMove

FIGURES = (Phrase("Fox"), Phrase("Owl"), Phrase("Toad"), Phrase("Hare"), Phrase("Bear"), Phrase("Stag"))
TEAMS = (Phrase("Sun team"), Phrase("Moon team"))
_TEAM_WINS = (Phrase("The Sun team won"), Phrase("The Moon team won"))
FLAG = Phrase("Flag")


class Narrator(NamedTuple):
    """The wording of a game for the seats that are played at one screen, or for a spectator, who holds none."""

    game: Game
    held: Collection[int] = ()
    names: tuple[str, ...] = ()
    """A rated game has a name for each seat."""

    def name_holder(self, seat: int) -> Phrase | str:
        if seat in self.held:
            return Phrase("You") if len(self.held) == 1 else Phrase("This screen")
        if self.names:
            return self.names[seat]
        if level := self.game.bots[seat]:
            return str(BOT_NAMES[Level(level)])
        return Phrase("Not here yet") if self.game.is_vacant(seat) else Phrase("A person")

    def describe_turn(self, seat: int) -> Phrase:
        if list(self.held) == [seat]:
            return Phrase("Your turn")
        if self.game.is_vacant(seat):
            return Phrase("Waiting for {who} to come", who=FIGURES[seat])
        return Phrase("{who}’s turn", who=FIGURES[seat])

    def describe_status(self) -> Phrase:
        return self.describe_verdict() if self.game.finished else self.describe_turn(self.game.turn)

    def describe_verdict(self) -> Phrase:
        position = self.game.position
        winners = position.winners
        is_mine = len(self.held) == 1 and set(self.held) <= set(winners)
        if len(winners) == len(position.players):
            return Phrase("A draw")
        if len({position.players[seat].team for seat in winners}) > 1:
            return Phrase("{names} share the win", names=[FIGURES[seat] for seat in winners])
        if position.has_teams:
            return Phrase("Your team won") if is_mine else _TEAM_WINS[position.players[winners[0]].team]
        return Phrase("You won") if is_mine else Phrase("{who} won", who=FIGURES[winners[0]])


def describe_ending(position: rules.Position, last: PlayedMove) -> Phrase | str:
    who = FIGURES[last["playerIndex"]]
    match position.ending:
        case Ending.KNOCKOUTS:
            count = position.players[last["playerIndex"]].knockouts
            return Phrase("{who} was the first to {count} knock-outs.", who=who, count=count)
        case Ending.FLAG:
            return Phrase("{who} carried the flag home.", who=who)
        case Ending.LIMIT:
            return Phrase("All {count} rounds were played, so the count decided.", count=position.round)
    return describe_move(last)


def describe_move(move: PlayedMove) -> str:
    who = FIGURES[move["playerIndex"]]
    match move["action"]:
        case Action.WALK:
            parts = [Phrase("{who} walked to row {row}, column {col}.", who=who, row=move["row"], col=move["col"])]
        case Action.OPEN:
            parts = [Phrase("{who} opened a door.", who=who)]
        case Action.CLOSE:
            parts = [Phrase("{who} closed a door.", who=who)]
        case Action.ATTACK:
            parts = _describe_attack(move)
        case Action.END:
            parts = [Phrase("{who} ended the turn.", who=who)]
        case _ if move.get("reason") == Ending.TIME:
            parts = [Phrase("{who} ran out of time.", who=who)]
        case _:
            parts = [Phrase("{who} resigned.", who=who)]
    if "taken" in move:
        parts.append(Phrase("Picked up: {things}.", things=name_things(move["taken"])))
    if "dropped" in move:
        parts.append(Phrase("Dropped: {things}.", things=name_things(move["dropped"])))
    return join_sentences(parts)


def join_sentences(sentences: Iterable[Phrase]) -> str:
    return " ".join(map(translate, sentences))


def name_things(things: Iterable[MovedThing]) -> list[Phrase]:
    return [FLAG if thing["flag"] else _name_item(thing) for thing in things]


def add_up(dice: Dice) -> tuple[int, int]:
    """Return the attacker's score and the defender's."""
    return max(dice["attack"]) + dice["attackBonus"], dice["defence"] + dice["defenceBonus"]


def _name_item(item: CarriedItem | MovedThing) -> Phrase:
    effect = rules.name_effect(rules.Effect(item["effect"]))
    return Phrase("{name} ({effect})", name=item["name"], effect=effect) if "name" in item else effect


def _describe_attack(move: PlayedMove) -> list[Phrase]:
    (attack, defence), damage = add_up(move["dice"]), move["dice"]["damage"]
    target = FIGURES[move["target"]]
    values = {"who": FIGURES[move["playerIndex"]], "target": target, "attack": attack, "defence": defence}
    if not damage:
        return [Phrase("{who} missed {target}, {attack} against {defence}.", **values)]
    parts: list[Phrase] = [
        Plural(
            "{who} hit {target}, {attack} against {defence}, for {count} damage.",
            "{who} hit {target}, {attack} against {defence}, for {count} damage.",
            damage,
            **values,
        )
    ]
    if move.get("drankPotion"):
        parts.append(Phrase("A potion saved {target}.", target=target))
    if "returnedTo" in move:
        parts.append(Phrase("{target} was knocked out!", target=target))
    return parts
