"""Tournaments, with their standings and cross-tables."""

from collections import defaultdict
from typing import Literal, TypedDict, cast

from django.db.models import Count, QuerySet

from club.games import get_table_game
from club.models import POINTS, Pairing, Player, Tournament
from club.models.maps import MapChoice
from club.rules.pairings import count_games
from club.selectors.clocks import format_time
from core.db.rows import find
from core.live.changes import get_topic
from core.live.tags import ETag, build_etag
from core.plain.errors import NotFound
from core.plain.phrases import Phrase
from core.plain.values import quote_value

Status = Literal["open", "playing", "finished"]


class TournamentSummary(MapChoice):
    id: int
    name: str
    game: str
    status: Status
    gamesPerPair: int
    moveSeconds: int
    creator: str | None
    created: str
    entrants: int


class Standing(TypedDict):
    """`id` is the player's on the ladder. `tieBreak` is the Sonneborn–Berger score, and full ties share a `rank`."""

    id: int
    rank: int
    name: str
    bot: bool
    points: float
    played: int
    won: int
    drawn: int
    lost: int
    tieBreak: float


class TournamentGame(TypedDict):
    """`players` holds places in `standings`, by seat. `points` is null until the end.

    A forfeit has no `id`. `path` is the spectator's view, and is null once the game has been pruned.
    """

    id: int | None
    path: str | None
    players: list[int]
    points: list[float] | None


class TournamentView(TournamentSummary):
    """`crossTable[a][b]` holds the points that place `a` of `standings` took from place `b`, or null before any."""

    standings: list[Standing]
    crossTable: list[list[float | None]]
    games: list[TournamentGame]
    gamesPlayed: int
    gamesInAll: int


def get_tournament(tournament_id: int, *, lock: bool = False) -> Tournament:
    if tournament := find(Tournament, "id", tournament_id, lock=lock):
        return tournament
    raise NotFound("TOURNAMENT_NOT_FOUND", Phrase("There is no tournament {id}.", id=quote_value(tournament_id)))


def list_tournaments() -> QuerySet[Tournament]:
    """Return them oldest first, each with its `entrant_count`."""
    return Tournament.objects.select_related("owner").annotate(entrant_count=Count("entrants")).order_by("pk")


def list_entrants(tournament: Tournament) -> list[Player]:
    entrants = tournament.entrants.select_related("player__account").order_by("pk")
    return [entrant.player for entrant in entrants]


def has_results(tournament: Tournament) -> bool:
    return tournament.pairings.exclude(first_result="").exists()


def build_tournament_etag(tournament: Tournament, players: list[Player]) -> ETag:
    """The names count, since an account can be renamed or deleted without the tournament knowing."""
    names = [player.name for player in players]
    return build_etag(tournament.etag, tournament.owner_id, names, topics=tournament.etag.topics)


def get_list_topic() -> str:
    return get_topic(Tournament)


def format_summary(tournament: Tournament, entrants: int | None = None) -> TournamentSummary:
    """Without `entrants`, the tournament must come from `list_tournaments`."""
    summary = TournamentSummary(
        id=tournament.pk,
        name=tournament.name,
        game=tournament.game,
        status=cast(Status, tournament.status),
        gamesPerPair=tournament.games_per_pair,
        moveSeconds=tournament.move_seconds,
        creator=tournament.owner.get_username() if tournament.owner else None,
        created=format_time(tournament.created),
        entrants=vars(tournament)["entrant_count"] if entrants is None else entrants,
    )
    if named := tournament.named_map:
        summary["map"] = named
    return summary


def build_tournament_view(tournament: Tournament, players: list[Player]) -> TournamentView:
    """Call this in the same `read_snapshot` as `list_entrants`. Games that have not begun are left out."""
    begun = list(tournament.pairings.exclude(game_id=None, first_result="").order_by("pk"))
    taken: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for pairing in begun:
        if points := _list_points(pairing):
            taken[pairing.first_id].append((pairing.second_id, points[0]))
            taken[pairing.second_id].append((pairing.first_id, points[1]))
    standings = _rank(players, taken)
    places = {standing["id"]: place for place, standing in enumerate(standings)}
    cross_table: list[list[float | None]] = [[None] * len(players) for _ in players]
    for player_id, results in taken.items():
        row = cross_table[places[player_id]]
        for other_id, gain in results:
            row[places[other_id]] = (row[places[other_id]] or 0) + gain
    api_path = get_table_game(tournament.game).api_path
    games = [
        TournamentGame(
            id=pairing.game_id,
            path=f"{api_path}/{pairing.game_id}" if pairing.table_id else None,
            players=[places[pairing.first_id], places[pairing.second_id]],
            points=_list_points(pairing),
        )
        for pairing in begun
    ]
    return TournamentView(
        **format_summary(tournament, len(players)),
        standings=standings,
        crossTable=cross_table,
        games=games,
        gamesPlayed=sum(game["points"] is not None for game in games),
        gamesInAll=count_games(len(players), tournament.games_per_pair),
    )


def _list_points(pairing: Pairing) -> list[float] | None:
    return [POINTS[pairing.first_result], POINTS[pairing.second_result]] if pairing.first_result else None


def _rank(players: list[Player], taken: dict[int, list[tuple[int, float]]]) -> list[Standing]:
    gains = {player.pk: [gain for _, gain in taken[player.pk]] for player in players}
    totals = {key: sum(each) for key, each in gains.items()}
    merits = {key: (total, sum(gain * totals[other] for other, gain in taken[key])) for key, total in totals.items()}
    return [
        Standing(
            id=player.pk,
            rank=1 + sum(other > merits[player.pk] for other in merits.values()),
            name=player.name,
            bot=bool(player.bot),
            points=totals[player.pk],
            played=len(gains[player.pk]),
            won=gains[player.pk].count(1),
            drawn=gains[player.pk].count(0.5),
            lost=gains[player.pk].count(0),
            tieBreak=merits[player.pk][1],
        )
        for player in sorted(players, key=lambda player: merits[player.pk], reverse=True)
    ]
