"""What a game tells the club, in the transaction that holds the lock on its own row."""

import secrets
from collections.abc import Collection, Sequence

from django.db.models import Case, Value, When
from django.utils import timezone

from club.games import get_table_game
from club.models import SEAT_COUNTS, Result, Seat, Table, seat_tokens
from club.selectors.tables import get_account_topic, get_table_topic, list_seats, read_holders
from club.services import results
from core.db.rows import update
from core.live.changes import announce
from core.plain.errors import Refusal
from core.plain.phrases import Phrase

_UNINVITED = {"invitation_hash": "", "invitee": None, "invitee_hash": ""}


def build_seats_with_tokens(bots: Sequence[str], account_id: int | None) -> tuple[list[Seat], list[str | None]]:
    """Give each person's seat a token, for a creator who hands them out and is presumed to keep the first."""
    seats = [Seat(number=number, bot=bot) for number, bot in enumerate(bots)]
    tokens = [None if bot else seat_tokens.generate_token() for bot in bots]
    for seat, token in zip(seats, tokens, strict=True):
        if token:
            seat.give_to(token)
    if account_id is not None and (first := next((seat for seat in seats if not seat.bot), None)):
        first.account_id, first.presumed = account_id, True
    return seats, tokens


def build_seats_with_host(
    bots: Sequence[str], account_id: int | None, token: str, here: Collection[int] = ()
) -> list[Seat]:
    """Give the host the seats `here`, or else the first that has no bot, and open an invitation to each other one."""
    seats = [Seat(number=number, bot=bot) for number, bot in enumerate(bots)]
    people = [seat for seat in seats if not seat.bot]
    for seat in [seat for seat in people if seat.number in here] or people[:1]:
        seat.give_to(token, account_id)
    for seat in (seat for seat in people if seat.vacant):
        seat.guest = True
        seat.invitation_hash = seat_tokens.hash_token(seat_tokens.derive_invitation(token, seat.number))
    return seats


def open_table(
    *, game: str, game_id: int, name: str, seats: Sequence[Seat], turn: int, previous_game_id: int | None = None
) -> Table:
    if len(seats) not in SEAT_COUNTS:
        raise Refusal("INVALID_OPTION", Phrase("A table has two to six seats."))
    table = Table(game=game, game_id=game_id, name=name, turn=turn, previous_game_id=previous_game_id)
    table.salt = secrets.token_hex(16)
    table.watch_hash = seat_tokens.hash_token(table.watch_token)
    table.save()
    for seat in seats:
        seat.table = table
    Seat.objects.bulk_create(seats)
    get_table_game(game).note_seats(table, seats)
    announce_seats(seats)
    return table


def record_turn(*, game: str, game_id: int, turn: int) -> None:
    """Note a move, and whose turn it is now."""
    holders = read_holders(game, game_id)
    if not holders:
        return
    update(Table(pk=holders[0].table_id, turn=turn), "turn", "modified")
    if all(each.token_hash or each.bot for each in holders):
        accounts = (get_account_topic(each.account_id) for each in holders if each.account_id is not None)
        announce(get_table_topic(game, game_id), *accounts)
    else:
        announce_seats(list_seats(game, game_id))  # Those who are offered a seat follow the table too.


def record_loss(*, game: str, game_id: int, number: int) -> None:
    """Note that a player has left a game that goes on, which is then no longer among their games in progress."""
    seat = Seat.objects.filter(table__game=game, table__game_id=game_id, number=number)
    seat.update(result=Result.LOST, **_UNINVITED)


def record_result(*, game: str, game_id: int, winners: Collection[int]) -> None:
    """End a game, and its invitations with it. With no winner, it is a draw."""
    seats = list_seats(game, game_id)
    if not seats or seats[0].table.finished:
        return
    announce_seats(seats)
    table = seats[0].table
    if any(seat.vacant for seat in seats):
        table.previous_game_id = None  # A rematch that ends before everyone has come can be offered again.
    table.turn, table.modified = None, timezone.now()
    table.save()
    others = Result.LOST if winners else Result.DRAWN
    result = Case(When(number__in=winners, then=Value(Result.WON)), default=Value(others))
    table.seats.update(result=result, **_UNINVITED)
    results.count_game(table, winners)


def delete_table(*, game: str, game_id: int) -> None:
    if seats := list_seats(game, game_id):
        announce_seats(seats)
        results.forget_game(seats[0].table)
        seats[0].table.delete()


def announce_seats(seats: Sequence[Seat]) -> None:
    """Wake the lists that show this table: those of its players, and of whoever it is offered to."""
    topics = set()
    for seat in seats:
        table = seat.table
        topics |= {get_account_topic(each) for each in (seat.account_id, seat.invitee_id) if each is not None}
        topics.add(get_table_topic(table.game, table.game_id))
        if table.previous_game_id is not None and seat.vacant:
            topics.add(get_table_topic(table.game, table.previous_game_id))
    announce(*sorted(topics))
