"""Taking a seat: by a link, with a token, or in a rematch."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from club.games import get_table_game
from club.models import Seat, seat_tokens
from club.selectors.tables import find_access, list_rematch_seats, list_seats
from club.services.tables import announce_seats, open_table
from core.db.transactions import write_transaction
from core.plain.errors import Conflict, Forbidden, NotFound
from core.plain.phrases import Phrase


class Place(NamedTuple):
    game_id: int
    seat: int | None
    """A watcher has no seat."""
    token: str


def follow_link(*, game: str, game_id: int, token: str, account_id: int | None = None, new_token: str = "") -> Place:
    """Follow a link. An invitation is used up, and gives a token that its sender has never seen.

    That token is `new_token`, or else a random one. Following the link again with it leads to the same seat.
    """
    new_token = new_token or seat_tokens.generate_token()
    with suppress(NotFound), _lock_seats(game, game_id) as seats:
        for seat in seats:
            if seat.is_invitation(token):
                _give(seats, seat, new_token, account_id)
            elif seat.is_token(token) and _may_change_hands(seats, seat, account_id):
                _give(seats, seat, token, account_id)
            for candidate in (token, new_token):
                if seat.is_token(candidate):
                    return Place(game_id, seat.number, candidate)
        if seats and seats[0].table.is_watch_token(token):
            return Place(game_id, None, token)
    raise build_dead_link()


def build_dead_link() -> Forbidden:
    return Forbidden(
        "LINK_NOT_VALID",
        Phrase("This link opens no seat: it was cut short, already used or replaced, or its game is over or deleted."),
    )


def claim_seat(*, game: str, game_id: int, number: int, token: str, account_id: int | None) -> None:
    """Give a seat to the account that comes with its token, unless it is another's or the account has one here."""

    def may_claim(seats: Sequence[Seat]) -> bool:
        return bool(seats) and seats[number].is_token(token) and _may_change_hands(seats, seats[number], account_id)

    if account_id is not None and token and may_claim(list_seats(game, game_id)):
        with _lock_seats(game, game_id) as seats:
            if may_claim(seats):
                _give(seats, seats[number], token, account_id)


def reissue_token(*, game: str, game_id: int, number: int) -> str:
    """Give a person's seat a new token. Neither the old one nor the account that held it opens it any more."""
    token = seat_tokens.generate_token()
    with _lock_seats(game, game_id) as seats:
        old_hash = seats[number].token_hash
        _give(seats, seats[number], token, None)
        offers = Seat.objects.filter(table__game=game, table__previous_game_id=game_id, invitee_hash=old_hash)
        if old_hash:
            announce_seats(list_rematch_seats(game, game_id))
            offers.update(invitee=None, invitee_hash=seats[number].token_hash)
    return token


def join_rematch(*, game: str, game_id: int, number: int, token: str, account_id: int | None = None) -> Place:
    """Offer a rematch, accept it or return to it. Everyone moves up one seat, so that the next player begins."""
    with _lock_seats(game, game_id) as seats:
        if number not in find_access(seats, account_id, [token]).seats:
            raise Forbidden("SEAT_TOKEN_REQUIRED", Phrase("This seat is not yours."))
        if not seats[0].table.finished:
            raise Conflict("GAME_NOT_OVER", Phrase("A rematch waits until this game is over."))
        rematch_id = (list_rematch_seats(game, game_id) or _open_rematch(seats))[0].table.game_id
        with _lock_seats(game, rematch_id) as new_seats:
            seat = new_seats[(number - 1) % len(seats)]
            new_token = seat_tokens.derive_rematch_token(token, rematch_id) if seats[number].is_token(token) else ""
            if seat.inviting:
                new_token = new_token or seat_tokens.generate_token()
                _give(new_seats, seat, new_token, seat.invitee_id or account_id)
            held = find_access(new_seats, account_id, [new_token]).seats
    if seat.number not in held:
        raise Forbidden("SEAT_TOKEN_REQUIRED", Phrase("Your seat in the rematch now has a link of its own."))
    return Place(rematch_id, seat.number, held[seat.number])


def accept_offer(*, game: str, game_id: int, number: int, tokens: Collection[str], account_id: int | None) -> Place:
    """Take a seat in the rematch `game_id`, or return to it, even if the game before it has been deleted."""
    with _lock_seats(game, game_id) as seats:
        new_tokens = {seat_tokens.hash_token(each): seat_tokens.derive_rematch_token(each, game_id) for each in tokens}
        candidates = [*tokens, *new_tokens.values()]
        for seat in seats[number : number + 1]:
            if seat.inviting and (seat.invitee_hash in new_tokens or (account_id and seat.invitee_id == account_id)):
                candidates.append(new_tokens.get(seat.invitee_hash) or seat_tokens.generate_token())
                _give(seats, seat, candidates[-1], seat.invitee_id or account_id)
        held = find_access(seats, account_id, candidates).seats
    if number not in held:
        raise Forbidden("LINK_NOT_VALID", Phrase("This rematch is no longer offered to you."))
    return Place(game_id, number, held[number])


@contextmanager
def _lock_seats(game: str, game_id: int) -> Iterator[list[Seat]]:
    with write_transaction():
        get_table_game(game).lock_game(game_id)
        yield list_seats(game, game_id)


def _may_change_hands(seats: Sequence[Seat], seat: Seat, account_id: int | None) -> bool:
    if seat.account_id == account_id:
        return False
    return seat.presumed or (seat.account_id is None and all(each.account_id != account_id for each in seats))


def _give(seats: Sequence[Seat], seat: Seat, token: str, account_id: int | None) -> None:
    """An account holds one seat at a table, so a link that its holder tries out never shows them a rival's hand.

    Seats that are played at one screen have one token, and count as one.
    """
    announce_seats(seats)
    together = [each for each in seats if each is seat or each.shares_screen_with(seat)]
    sits_elsewhere = any(each.account_id == account_id for each in seats if each not in together)
    for each in together:
        each.give_to(token, None if sits_elsewhere else account_id)
        each.save()
    get_table_game(seat.table.game).note_seats(seat.table, seats)
    announce_seats([seat])


def _open_rematch(old_seats: list[Seat]) -> list[Seat]:
    previous = old_seats[0].table
    seats = [
        Seat(number=number, bot=old.bot, guest=old.guest, invitee_hash=old.token_hash)
        for number, old in enumerate(old_seats[1:] + old_seats[:1])
    ]
    for seat, old in zip(seats, old_seats[1:] + old_seats[:1], strict=True):
        seat.invitee_id = None if old.presumed else old.account_id
    game_id, turn = get_table_game(previous.game).start_game(
        name=previous.name, bots=[seat.bot for seat in seats], like=previous.game_id
    )
    open_table(
        game=previous.game,
        game_id=game_id,
        name=previous.name,
        seats=seats,
        turn=turn,
        previous_game_id=previous.game_id,
    )
    return seats
