"""Holding a round robin: entries, the start, and each next game."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import QuerySet

from club import quotas
from club.games import Terms, get_table_game
from club.models import Entrant, Pairing, Player, Result, Tournament, TournamentStatus
from club.rules import pairings
from club.selectors.tournaments import build_tournament_etag, get_tournament, has_results, list_entrants
from club.services.accounts import hold_accounts, hold_own_account
from club.services.matches import start_match
from club.services.ratings import enrol_player
from core.accounts.callers import Caller
from core.db.rows import find, update
from core.db.transactions import write_transaction
from core.plain.errors import Conflict, Forbidden
from core.plain.phrases import Phrase
from core.plain.versions import ANY_VERSION, Versions, require_version
from core.work.tasks import Job, Task
from core.work.waking import resume_work

DEFAULT_GAMES_PER_PAIR = 2
DEFAULT_MOVE_SECONDS = 60
MOST_GAMES_PER_PAIR = 100
MOST_ENTRANTS = 100
MOST_GAMES = 10_000


def create_tournament(
    *,
    caller: Caller,
    name: str,
    game: str,
    games_per_pair: int = DEFAULT_GAMES_PER_PAIR,
    move_seconds: int = DEFAULT_MOVE_SECONDS,
    bots: Sequence[str] = (),
    map_key: str = "",
) -> Tournament:
    """The creator does not enter, unless they join as anyone does."""
    levels = sorted(set(map(get_table_game(game).read_bot, bots)))
    map_copy = get_table_game(game).copy_map(map_key, caller) if map_key else None
    with write_transaction():
        quotas.TOURNAMENTS.require_room(Tournament(owner_id=caller.account_id))
        tournament = Tournament.objects.create(
            name=name,
            game=game,
            games_per_pair=games_per_pair,
            move_seconds=move_seconds,
            owner_id=caller.account_id,
            map_copy=map_copy,
        )
        Entrant.objects.bulk_create(
            Entrant(tournament=tournament, player=enrol_player(game, bot=bot)) for bot in levels
        )
    return tournament


def join_tournament(*, caller: Caller, tournament_id: int) -> Tournament:
    """Joining again changes nothing, even after the start."""
    account_id = caller.require_account()
    with write_transaction():
        hold_own_account(account_id)
        tournament = get_tournament(tournament_id, lock=True)
        if tournament.entrants.filter(player__account_id=account_id).exists():
            return tournament
        _require_open(tournament)
        count = tournament.entrants.count() + 1
        if count > MOST_ENTRANTS or pairings.count_games(count, tournament.games_per_pair) > MOST_GAMES:
            phrase = Phrase(
                "This tournament is full: it can have {entrants} entrants and {games} games at most.",
                entrants=MOST_ENTRANTS,
                games=MOST_GAMES,
            )
            raise Conflict("TOURNAMENT_FULL", phrase)
        tournament.entrants.create(player=enrol_player(tournament.game, account_id=account_id))
        tournament.save_changes()
    return tournament


def leave_tournament(*, caller: Caller, tournament_id: int) -> Tournament:
    account_id = caller.require_account()
    with write_transaction():
        tournament = get_tournament(tournament_id, lock=True)
        _require_open(tournament)
        if tournament.entrants.filter(player__account_id=account_id).delete()[0]:
            tournament.save_changes()
    return tournament


def start_tournament(*, caller: Caller, tournament_id: int) -> Tournament:
    """Pair the entrants, and start their first games."""
    with write_transaction():
        tournament = get_tournament(tournament_id, lock=True)
        _require_manager(tournament, caller)
        _require_open(tournament)
        hold_accounts(player.account_id for player in list_entrants(tournament) if player.account_id)
        tournament.entrants.filter(player__account=None, player__bot="").delete()
        players = list_entrants(tournament)
        if len(players) < 2:
            raise Conflict("TOO_FEW_ENTRANTS", Phrase("A tournament needs at least two entrants."))
        Pairing.objects.bulk_create(
            Pairing(tournament=tournament, first=players[first], second=players[second])
            for first, second in pairings.list_pairings(len(players), tournament.games_per_pair)
        )
        tournament.status = TournamentStatus.PLAYING
        _start_next_games(tournament)
    return tournament


def delete_tournament(
    *, caller: Caller, tournament_id: int, with_results: bool = False, expected: Versions = ANY_VERSION
) -> None:
    """Its games in progress go on as rated games, so that deleting it saves nobody from a loss."""
    with write_transaction():
        tournament = get_tournament(tournament_id, lock=True)
        _require_manager(tournament, caller)
        require_version(build_tournament_etag(tournament, list_entrants(tournament)), expected)
        if not with_results and has_results(tournament):
            raise Conflict("TOURNAMENT_HAS_RESULTS", Phrase("A tournament that has results cannot be deleted."))
        tournament.delete()


def resume_tournament(tournament: Tournament) -> None:
    """Call this on reading a tournament, so that it goes on under a server that has no `work` process."""
    if tournament.status == TournamentStatus.PLAYING:
        resume_work()


def _start_next_games(tournament: Tournament) -> None:
    players = {player.pk: player for player in list_entrants(tournament)}
    _forfeit_games(tournament, [key for key, player in players.items() if player.deleted])
    undecided = tournament.pairings.filter(first_result="").order_by("pk")
    rows = list(undecided.values_list("pk", "first_id", "second_id", "game_id"))
    waiting = {key: (key, first, second) for key, first, second, game_id in rows if game_id is None}
    busy = [player_id for row in rows if row[0] not in waiting for player_id in row[1:3]]
    terms = Terms(tournament.move_seconds, hints=False, rated=True)
    for key in pairings.choose_next_games(waiting.values(), busy):
        seated: list[Player] = [players[player_id] for player_id in waiting[key][1:]]
        table = start_match(game=tournament.game, players=seated, terms=terms, map_copy=tournament.map_copy)
        update(Pairing(pk=key, game_id=table.game_id, table=table), "game_id", "table")
    if not rows:
        tournament.status = TournamentStatus.FINISHED
    tournament.due = None
    tournament.save_changes("status", "due")


def _forfeit_games(tournament: Tournament, deleted: list[int]) -> None:
    """A deleted account loses the games that it has not begun. They move no rating."""
    if deleted:
        waiting = tournament.pairings.filter(game_id=None, first_result="")
        lost, won = Result.LOST, Result.WON
        waiting.filter(first__in=deleted, second__in=deleted).update(first_result=lost, second_result=lost)
        waiting.filter(first__in=deleted).update(first_result=lost, second_result=won)
        waiting.filter(second__in=deleted).update(first_result=won, second_result=lost)


def _require_open(tournament: Tournament) -> None:
    if tournament.status != TournamentStatus.OPEN:
        raise Conflict("TOURNAMENT_STARTED", Phrase("This tournament has already started."))


def _require_manager(tournament: Tournament, caller: Caller) -> None:
    if not tournament.may_be_managed_by(caller):
        raise Forbidden("NOT_OWNER", Phrase("Only its creator or staff may do this."))


def _list_due() -> QuerySet[Tournament, tuple[int, datetime | None]]:
    return Tournament.objects.filter(due__isnull=False).order_by("due").values_list("id", "due")


def _run_due(job: Job) -> None:
    with write_transaction():
        tournament = find(Tournament, "id", job.id, lock=True)
        if tournament and tournament.due:
            _start_next_games(tournament)


NEXT_GAMES = Task("The next games of tournament", _list_due, _run_due)
