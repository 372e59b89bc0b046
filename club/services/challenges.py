"""Challenging, and answering a challenge."""

import secrets

from club import quotas
from club.games import get_table_game
from club.models import Challenge, ChallengeStatus
from club.selectors.challenges import get_challenges_topic, get_expiry, list_current
from club.selectors.ratings import build_account_not_found, get_account_by_name
from club.services.accounts import hold_accounts, hold_own_account
from club.services.matches import start_match
from club.services.ratings import enrol_player
from core.accounts.callers import Caller
from core.db.transactions import write_transaction
from core.live.changes import announce
from core.plain.errors import Conflict, Forbidden, NotFound, Refusal
from core.plain.phrases import Phrase
from core.plain.values import quote_value

# Every challenge has a clock, since nobody could delete a rated game that an absent player had stopped.
DEFAULT_MOVE_SECONDS = 86_400
MOST_WAITING = 20


def create_challenge(
    *,
    caller: Caller,
    game: str,
    opponent: str = "",
    bot: str = "",
    move_seconds: int = DEFAULT_MOVE_SECONDS,
    rated: bool = True,
    map_key: str = "",
) -> Challenge:
    """Challenge an account by its name, a built-in bot, which accepts at once, or else anyone."""
    account_id, config = caller.require_account(), get_table_game(game)
    if opponent and bot:
        raise Refusal("INVALID_OPTION", Phrase("Challenge an account or a bot, not both."))
    challenge = Challenge(game=game, challenger_id=account_id, move_seconds=move_seconds, rated=rated)
    challenge.map_copy = config.copy_map(map_key, caller) if map_key else None
    if bot:
        challenge.bot = config.read_bot(bot)
    elif opponent:
        challenge.opponent = get_account_by_name(opponent)
        if challenge.opponent_id == account_id:
            raise _build_own_challenge_error()
    with write_transaction():
        hold_own_account(account_id)
        if challenge.opponent_id and not hold_accounts([challenge.opponent_id]):
            raise build_account_not_found(opponent)
        quotas.CHALLENGES.require_room(challenge)
        waiting = list_current().filter(challenger_id=account_id, status=ChallengeStatus.WAITING)
        if bot:
            _start_game(challenge)
        elif waiting.count() >= MOST_WAITING:
            phrase = Phrase("You have {count} challenges waiting: withdraw one first.", count=MOST_WAITING)
            raise Conflict("TOO_MANY_CHALLENGES", phrase)
        challenge.save()
        _announce(challenge)
    return challenge


def accept_challenge(*, caller: Caller, challenge_id: int) -> Challenge:
    """Start the game. Whoever has accepted can accept again, and is given the same game."""
    account_id = caller.require_account()
    with write_transaction():
        hold_own_account(account_id)  # The challenge's lock holds the challenger, whose deletion would delete it.
        challenge = _lock(challenge_id)
        if challenge.challenger_id == account_id:
            raise _build_own_challenge_error()
        if challenge.status == ChallengeStatus.ACCEPTED and challenge.opponent_id == account_id:
            return challenge
        _require_waiting(challenge)
        if challenge.opponent_id not in (None, account_id):
            raise _build_other_opponent_error()
        _announce(challenge)
        challenge.opponent_id = account_id
        _start_game(challenge)
        challenge.save()
    return challenge


def decline_challenge(*, caller: Caller, challenge_id: int) -> Challenge:
    account_id = caller.require_account()
    with write_transaction():
        challenge = _lock(challenge_id)
        if challenge.opponent_id != account_id:
            raise _build_other_opponent_error()
        if challenge.status != ChallengeStatus.DECLINED:
            _require_waiting(challenge)
            challenge.status = ChallengeStatus.DECLINED
            challenge.save()
            _announce(challenge)
    return challenge


def withdraw_challenge(*, caller: Caller, challenge_id: int) -> None:
    """Delete a challenge that has not been accepted, for its maker or for staff."""
    with write_transaction():
        challenge = _lock(challenge_id)
        if not (caller.reaches_everything or caller.account_id == challenge.challenger_id):
            raise Forbidden("NOT_OWNER", Phrase("Only its creator or staff may do this."))
        if challenge.status != ChallengeStatus.DECLINED:
            _require_waiting(challenge)
        delete_challenge(challenge)


def delete_challenge(challenge: Challenge) -> None:
    with write_transaction():
        _announce(challenge)
        challenge.delete()


def delete_expired_challenges() -> None:
    with write_transaction():
        Challenge.objects.filter(created__lte=get_expiry()).delete()


def _start_game(challenge: Challenge) -> None:
    """Draw lots for who begins."""
    sides = [(challenge.challenger_id, ""), (challenge.opponent_id, challenge.bot)]
    # Two accounts that accept each other's first challenges store their players in one order, and cannot deadlock.
    players = {
        side: enrol_player(challenge.game, account_id=side[0], bot=side[1])
        for side in sorted(sides, key=lambda side: side[0] or 0)
    }
    challenge.challenger_seat = secrets.randbelow(2)
    seated = [players[side] for side in (sides[::-1] if challenge.challenger_seat else sides)]
    table = start_match(game=challenge.game, players=seated, terms=challenge.terms, map_copy=challenge.map_copy)
    challenge.game_id = table.game_id
    challenge.status = ChallengeStatus.ACCEPTED


def _lock(challenge_id: int) -> Challenge:
    if challenge := list_current().filter(pk=challenge_id).select_for_update().first():
        return challenge
    phrase = Phrase("There is no challenge {id}: it may have been withdrawn, or expired.", id=quote_value(challenge_id))
    raise NotFound("CHALLENGE_NOT_FOUND", phrase)


def _require_waiting(challenge: Challenge) -> None:
    if not challenge.waiting:
        raise Conflict("CHALLENGE_ANSWERED", Phrase("This challenge has already been answered."))


def _announce(challenge: Challenge) -> None:
    opponents = [] if challenge.bot else [challenge.opponent_id]
    announce(*map(get_challenges_topic, [challenge.challenger_id, *opponents]))


def _build_own_challenge_error() -> Refusal:
    return Refusal("OWN_CHALLENGE", Phrase("You cannot play against yourself."))


def _build_other_opponent_error() -> Forbidden:
    return Forbidden("NOT_CHALLENGED", Phrase("This challenge is not addressed to you."))
