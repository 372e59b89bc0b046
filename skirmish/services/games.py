"""Starting a game: through the API, from a page, from the editor, or for the club."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from random import Random, SystemRandom

from django.db.models import QuerySet
from django.utils import timezone

from club.games import CASUAL, MapCopy, Terms
from club.models import Seat, seat_tokens
from club.models.games import Status
from club.services import games, tables
from club.services.seats import Place
from core.accounts.callers import Caller
from core.db.transactions import write_transaction
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.values import read_name
from mapeditor.rules import Mode, pack
from mapeditor.samples import SAMPLES
from skirmish import rules
from skirmish.models import Game, Setup
from skirmish.selectors.games import ChosenMap, get_game, load_map_copy

_UNNAMED = "Skirmish"
TRY_KEPT = timedelta(days=7)
# This is more than the one that it adds, and few enough that nobody waits for it.
_TRIES_DELETED_BY_A_TRY = 10


def make_generator(seed: int | None, move_number: int) -> Random:
    """Without a seed, a die has no value until it is rolled, so there is nothing to keep secret."""
    return SystemRandom() if seed is None else rules.make_dice(seed, move_number)


def create(
    *,
    caller: Caller,
    chosen: ChosenMap,
    bots: Sequence[str],
    name: str = "",
    private: bool = False,
    seed: int | None = None,
    move_seconds: int | None = None,
) -> games.Created[Game]:
    """`bots` has a level for each seat, or "" for a person."""
    if private and seed is not None:
        raise Refusal("INVALID_OPTION", Phrase("A private game takes no “seed”, which would give its dice away."))
    game = build_game(chosen, bots, name=name, seed=seed)
    game.owner_id, game.private, game.terms = caller.account_id, private, Terms(move_seconds)
    if not private:
        game.sharing = chosen.sharing  # A game shows its map, so it is open only to those who may read that.
    return games.store_with_tokens(game, lambda seats: save_new_game(game, chosen, seats))


def host_game(
    *,
    caller: Caller,
    chosen: ChosenMap,
    bots: Sequence[str],
    here: Collection[int] = (),
    name: str = "",
    move_seconds: int | None = None,
    new_token: str = "",
) -> Place:
    """Start a private game. `new_token`, or else a random one, opens the seats `here`, which share one screen.

    By default the host has the first seat without a bot. Every other such seat has an invitation. With bots alone, the
    host is given a place to watch.
    """
    game, token = build_game(chosen, bots, name=name), new_token or seat_tokens.generate_token()
    game.owner_id, game.private, game.terms = caller.account_id, True, Terms(move_seconds)
    seats = tables.build_seats_with_host(bots, caller.account_id, token, here)
    game.is_try = chosen.is_drawing
    save_new_game(game, chosen, seats)
    if game.is_try:
        games.delete_batch(_list_abandoned_tries(), _TRIES_DELETED_BY_A_TRY)
    seat = game.find_seat(token)
    return Place(game.pk, seat, seats[0].table.watch_token if seat is None else token)


def delete_abandoned_tries() -> None:
    games.delete_games(_list_abandoned_tries())


def _list_abandoned_tries() -> QuerySet[Game]:
    return Game.objects.filter(is_try=True, status=Status.PLAYING, modified__lt=timezone.now() - TRY_KEPT)


def start_game(
    *, name: str, bots: Sequence[str], like: int | None, terms: Terms = CASUAL, map_copy: MapCopy | None = None
) -> Game:
    """Store a game whose table, if it is private, the club opens next. The caller has locked the game `like`."""
    if like is None:
        chosen = load_map_copy(map_copy) if map_copy else choose_sample(len(bots))
        # The club has drawn the seats, or has its players take turns to begin.
        game = build_game(chosen, bots, name=name, in_order=True)
        game.private, game.terms = True, terms
    else:
        previous = get_game(like)
        chosen = ChosenMap(previous.setup.game_map, previous.map_key)
        game = build_game(chosen, bots, name=name)
        games.make_rematch_of(previous, game)
        game.is_try = previous.is_try
    save_new_game(game, chosen)
    return game


def choose_sample(seats: int) -> ChosenMap:
    """Return the smallest sample with these seats and no teams, since a rating is one player's."""
    return ChosenMap(next(each for each in SAMPLES if each.played_as is Mode.CLASSIC and len(each.starts) >= seats))


def build_game(
    chosen: ChosenMap, bots: Sequence[str], *, name: str = "", seed: int | None = None, in_order: bool = False
) -> Game:
    """Return an unsaved game, or refuse the map or the seats. The order of play is drawn, unless `in_order`."""
    position = rules.draw_position(chosen.game_map, len(bots), make_generator(seed, 0), in_order=in_order)
    map_name = read_name(chosen.game_map.name, slash=True) or ""
    game = Game(name=name or map_name or _UNNAMED, map_key=chosen.key, map_name=map_name, seed=seed)
    game.seat_bots, game.seat_hashes = [str(bot) for bot in bots], ["" for _ in bots]
    game.set_position(position)
    return game


def save_new_game(game: Game, chosen: ChosenMap, seats: Sequence[Seat] = ()) -> None:
    game_map = chosen.game_map
    setup = Setup(description=game_map.description, mode=game_map.mode, layout=pack(rules.strip_items(game_map)))
    setup.opening = rules.dump_position(game.position)
    with write_transaction():
        games.store_game(game, seats)
        setup.game = game
        setup.save(force_insert=True)
