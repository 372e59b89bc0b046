"""Positions, moves and outcomes as the API and the arena show them."""

from typing import NotRequired, TypedDict

from mapeditor.rules import Cell, Mode
from skirmish.rules.carrying import Placed
from skirmish.rules.fighting import build_duel, compute_odds
from skirmish.rules.items import Effect, Item
from skirmish.rules.legal import list_legal_moves
from skirmish.rules.moves import Action, Move
from skirmish.rules.positions import Ending, Player, Position
from skirmish.rules.rulesets import Ruleset
from skirmish.rules.turns import Outcome
from skirmish.rules.walking import find_walks


class Place(TypedDict):
    row: int
    col: int


class CarriedItem(TypedDict):
    effect: Effect
    name: NotRequired[str]


class LyingItem(Place, CarriedItem):
    pass


class MovedThing(Place):
    """This is the flag when it has no `effect`."""

    flag: bool
    effect: NotRequired[Effect]
    name: NotRequired[str]


class Doorway(Place):
    open: bool


class Fighter(Place):
    start: Place
    team: int
    health: int
    items: list[CarriedItem]
    hasFlag: bool
    onGuard: bool
    knockouts: int
    damage: int
    left: Ending | None


class Field(TypedDict):
    """Everything that a move can change."""

    mode: Mode
    round: int
    currentPlayerIndex: int
    order: list[int]
    movement: int
    walks: int
    acted: bool
    players: list[Fighter]
    doors: list[Doorway]
    items: list[LyingItem]
    flag: Place | None
    winners: NotRequired[list[int]]
    reason: NotRequired[Ending]


class AttackOdds(TypedDict):
    attackDice: int
    attackBonus: int
    defenceBonus: int
    hit: float
    knockout: float
    damage: float


class ListedMove(TypedDict):
    action: Action
    row: NotRequired[int]
    col: NotRequired[int]
    cost: NotRequired[int]
    path: NotRequired[list[Place]]
    target: NotRequired[int]
    odds: NotRequired[AttackOdds]


class Dice(TypedDict):
    attack: list[int]
    attackBonus: int
    defence: int
    defenceBonus: int
    damage: int


class PlayedMove(ListedMove):
    number: int
    round: int
    playerIndex: int
    taken: NotRequired[list[MovedThing]]
    dropped: NotRequired[list[MovedThing]]
    dice: NotRequired[Dice]
    drankPotion: NotRequired[bool]
    returnedTo: NotRequired[Place]
    reason: NotRequired[Ending]


class Numbers(TypedDict):
    """The numbers of a game's rules that a page or a program needs."""

    version: int
    health: int
    movement: int
    walks: int
    attackDie: int
    attackBonus: int
    defenceDie: int
    guardDefence: int
    icePenalty: int
    flagWeight: int
    flagPenalty: int
    flagKnockouts: int
    hands: int
    knockoutsToWin: int
    roundLimit: int


def format_ruleset(ruleset: Ruleset) -> Numbers:
    return Numbers(
        version=ruleset.version,
        health=ruleset.health,
        movement=ruleset.movement,
        walks=ruleset.walks,
        attackDie=ruleset.attack_die,
        attackBonus=ruleset.attack_bonus,
        defenceDie=ruleset.defence_die,
        guardDefence=ruleset.guard_defence,
        icePenalty=ruleset.ice_penalty,
        flagWeight=ruleset.flag_weight,
        flagPenalty=ruleset.flag_penalty,
        flagKnockouts=ruleset.flag_knockouts,
        hands=ruleset.hands,
        knockoutsToWin=ruleset.knockouts_to_win,
        roundLimit=ruleset.round_limit,
    )


def format_position(position: Position) -> Field:
    field = Field(
        mode=position.mode,
        round=position.round,
        currentPlayerIndex=position.turn,
        order=list(position.order),
        movement=position.movement,
        walks=position.walks,
        acted=position.acted,
        players=[_format_player(player) for player in position.players],
        doors=[{**_format_cell(cell), "open": cell not in position.closed} for cell in sorted(position.board.doors)],
        items=[{**_format_cell(cell), **_format_item(item)} for cell, item in sorted(position.items.items())],
        flag=_format_cell(position.flag) if position.flag else None,
    )
    if position.ending:
        field["winners"], field["reason"] = list(position.winners), position.ending
    return field


def format_move(move: Move) -> ListedMove:
    """Return the least that `read_move` needs to give the move back."""
    if move.cell:
        return ListedMove(action=move.action, row=move.cell.row, col=move.cell.col)
    return ListedMove(action=move.action)


def format_legal_moves(position: Position) -> list[ListedMove]:
    """List the legal moves, each walk with its way and each attack with its odds."""
    ways, standing, forms = find_walks(position), position.list_standing(), []
    for move in list_legal_moves(position):
        form = format_move(move)
        if move.cell and move.action is Action.WALK:
            form["cost"], form["path"] = ways.costs[move.cell], [_format_cell(cell) for cell in ways.trace(move.cell)]
        elif move.cell and move.action is Action.ATTACK:
            form["target"] = standing[move.cell]
            form["odds"] = format_odds(position, position.mover, position.players[standing[move.cell]])
        forms.append(form)
    return forms


def format_odds(position: Position, attacker: Player, defender: Player) -> AttackOdds:
    duel, odds = build_duel(position, attacker, defender), compute_odds(position, attacker, defender)
    return AttackOdds(
        attackDice=duel.attack_dice,
        attackBonus=duel.attack_bonus,
        defenceBonus=duel.defence_bonus,
        hit=round(float(odds.hit), 4),
        knockout=round(float(odds.knockout), 4),
        damage=round(float(odds.damage), 4),
    )


def format_outcome(number: int, round_number: int, seat: int, move: Move, outcome: Outcome) -> PlayedMove:
    played = PlayedMove(number=number, round=round_number, playerIndex=seat, action=move.action)
    if move.cell:
        played["row"], played["col"] = move.cell
    if outcome.path:
        played["cost"], played["path"] = outcome.cost, [_format_cell(cell) for cell in outcome.path]
    if outcome.taken:
        played["taken"] = [_format_placed(each) for each in outcome.taken]
    if outcome.dropped:
        played["dropped"] = [_format_placed(each) for each in outcome.dropped]
    if (roll := outcome.roll) and outcome.target is not None:
        played["target"], played["drankPotion"] = outcome.target, outcome.drank_potion
        played["dice"] = Dice(
            attack=list(roll.attack),
            attackBonus=roll.attack_bonus,
            defence=roll.defence,
            defenceBonus=roll.defence_bonus,
            damage=roll.damage,
        )
    if outcome.returned_to:
        played["returnedTo"] = _format_cell(outcome.returned_to)
    if outcome.left:
        played["reason"] = outcome.left
    return played


def _format_cell(cell: Cell) -> Place:
    return Place(row=cell.row, col=cell.col)


def _format_item(item: Item) -> CarriedItem:
    return CarriedItem(effect=item.effect, name=item.name) if item.name else CarriedItem(effect=item.effect)


def _format_placed(placed: Placed) -> MovedThing:
    if placed.item:
        return {**_format_cell(placed.cell), "flag": False, **_format_item(placed.item)}
    return MovedThing(row=placed.cell.row, col=placed.cell.col, flag=True)


def _format_player(player: Player) -> Fighter:
    return {
        **_format_cell(player.cell),
        "start": _format_cell(player.start),
        "team": player.team,
        "health": player.health,
        "items": [_format_item(item) for item in player.items],
        "hasFlag": player.has_flag,
        "onGuard": player.on_guard,
        "knockouts": player.knockouts,
        "damage": player.damage,
        "left": player.left,
    }
