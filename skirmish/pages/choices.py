"""What a click on each cell would do, with its words, so that the page's script needs to know no rule."""

from typing import NamedTuple, TypedDict

from django.utils.formats import number_format

from core.i18n import translate
from core.plain.phrases import Phrase, Plural
from mapeditor.rules import Cell
from skirmish import rules
from skirmish.pages.wording import FIGURES, join_sentences, name_things
from skirmish.rules import Action, Move, Outcome, Position
from skirmish.rules.endings import settle_win
from skirmish.rules.forms import ListedMove, Place, format_move, format_outcome
from skirmish.rules.legal import list_actions
from skirmish.rules.turns import walk

_ARROWS = {(-1, 0): "↑", (0, 1): "→", (1, 0): "↓", (0, -1): "←"}


class Choice(Place):
    """This is a walk, an action, or a walk and then an action. `tag` is written on its cell."""

    action: Action
    moves: list[ListedMove]
    path: list[Place]
    label: str
    detail: str
    tag: str


class _Words(TypedDict):
    label: str
    detail: str
    tag: str


class _Way(NamedTuple):
    """The position at the end of a walk. With an empty path, the player stays where it is."""

    position: Position
    outcome: Outcome


def list_choices(position: Position) -> list[Choice]:
    """List the walks, then the actions. The first choice on a cell is the one that a click there takes."""
    ways = rules.find_walks(position)
    walks = [_Way(*walk(position, cell, ways)) for cell in sorted(ways.costs)]
    actions = {action: _Way(position, Outcome()) for action in list_actions(position)}
    approaches: dict[Move, list[_Way]] = {}
    for way in walks:
        for action in [] if settle_win(way.position).ending else list_actions(way.position):
            if action not in actions and action.action is not Action.CLOSE:
                approaches.setdefault(action, []).append(way)
    actions |= {action: max(found, key=lambda way: _rank(way, action)) for action, found in approaches.items()}
    return [*map(_build_walk, walks), *(_build_action(way, action) for action, way in actions.items())]


def _rank(way: _Way, action: Move) -> tuple[object, ...]:
    """The best approach trades no item unasked, then has the best odds, then costs least."""
    damage = _compute_odds(way.position, action).damage if action.action is Action.ATTACK else 0
    return not way.outcome.dropped, damage, -way.outcome.cost, -len(way.outcome.path)


def _build_walk(way: _Way) -> Choice:
    cost, cell = way.outcome.cost, way.outcome.path[-1]
    sentences = [Plural("It costs {count} movement point.", "It costs {count} movement points.", cost)]
    words = _Words(
        label=translate(Phrase("Walk here")), detail=join_sentences([*sentences, *_describe_finds(way)]), tag=str(cost)
    )
    return _build_choice(way, cell, [Move(Action.WALK, cell)], words)


def _build_action(way: _Way, action: Move) -> Choice:
    assert action.cell
    origin, sentences, moves = way.position.mover.cell, [], [action]
    if way.outcome.path:
        moves.insert(0, Move(Action.WALK, origin))
        approach = Plural(
            "You first walk there, for {count} movement point.",
            "You first walk there, for {count} movement points.",
            way.outcome.cost,
        )
        sentences += [approach, *_describe_finds(way)]
    if action.action is Action.ATTACK:
        odds = _compute_odds(way.position, action)
        tag = translate(_format_share(float(odds.hit)))
        label = Phrase("Attack {who}", who=FIGURES[way.position.list_standing()[action.cell]])
        sentences.insert(0, _describe_odds(odds))
    else:
        tag, arrow = "", "" if way.outcome.path else _ARROWS[action.cell.row - origin.row, action.cell.col - origin.col]
        is_opening = action.action is Action.OPEN
        label = (
            Phrase("Open the door {arrow}", arrow=arrow)
            if is_opening
            else Phrase("Close the door {arrow}", arrow=arrow)
        )
        sentences.append(Phrase("This uses your action."))
    words = _Words(label=translate(label).strip(), detail=join_sentences(sentences), tag=tag)
    return _build_choice(way, action.cell, moves, words)


def _build_choice(way: _Way, cell: Cell, moves: list[Move], words: _Words) -> Choice:
    return {
        "row": cell.row,
        "col": cell.col,
        "action": moves[-1].action,
        "moves": list(map(format_move, moves)),
        "path": [Place(row=step.row, col=step.col) for step in way.outcome.path],
        **words,
    }


def _describe_finds(way: _Way) -> list[Phrase]:
    position, sentences = way.position, []
    shown = format_outcome(0, position.round, position.turn, Move(Action.WALK, position.mover.cell), way.outcome)
    if "taken" in shown:
        sentences.append(Phrase("You pick up: {things}.", things=name_things(shown["taken"])))
    if "dropped" in shown:
        sentences.append(Phrase("You leave: {things}.", things=name_things(shown["dropped"])))
    if settle_win(position).ending:
        sentences.append(Phrase("This wins the game!"))
    return sentences


def _compute_odds(position: Position, attack: Move) -> rules.Odds:
    assert attack.cell
    return rules.compute_odds(position, position.mover, position.players[position.list_standing()[attack.cell]])


def _describe_odds(odds: rules.Odds) -> Phrase:
    return Phrase(
        "{hit} to hit, {knockout} to knock out, {damage} damage on average.",
        hit=_format_share(float(odds.hit)),
        knockout=_format_share(float(odds.knockout)),
        damage=number_format(round(float(odds.damage), 1), 1),
    )


def _format_share(share: float) -> Phrase:
    """Only what is certain is shown as 0 or 100."""
    percent = round(share * 100)
    return Phrase("{percent}%", percent=min(max(percent, 1), 99) if 0 < share < 1 else percent)
