"""Create, play and delete games. Each function writes in one transaction."""

import secrets
from datetime import datetime
from random import SystemRandom

from django.db import IntegrityError
from django.utils import timezone

from club import quotas
from club.models import EVERYONE, Sharing
from club.services.sharing import change_sharing
from core.accounts.callers import OPERATOR, Caller
from core.db.transactions import write_transaction
from core.deprecation import keep_old_names
from core.plain.errors import Conflict
from core.plain.phrases import Phrase
from core.plain.values import numbered_names
from core.plain.versions import ANY_VERSION, Versions
from mastermind import coaching, rules, samples, solver
from mastermind.models import Game
from mastermind.rules import Board, Status, Variant

_PRUNED_AT_ONCE = 500


def create(
    *,
    caller: Caller,
    name: str | None = None,
    code: object = None,
    pegs: int = Variant.pegs,
    colors: int = Variant.colors,
    duplicates: bool = Variant.duplicates,
    max_guesses: int = Board.max_guesses,
    title: str = "",
    sharing: Sharing = EVERYONE,
) -> Game:
    variant = Variant(pegs, colors, duplicates)
    rules.require_within("maxGuesses", max_guesses, rules.GUESS_LIMITS)
    secret = rules.draw_code(variant, SystemRandom()) if code is None else rules.read_code(code, variant)
    game = Game(name=name or secrets.token_hex(6), title=title, owner_id=caller.account_id)
    game.sharing = sharing
    game.set_board(Board(variant, secret, max_guesses))
    try:
        with write_transaction():
            quotas.GAMES.require_room(game)
            game.save(force_insert=True)
    except IntegrityError:
        raise Conflict("GAME_EXISTS", Phrase("There is already a game “{name}”.", name=game.name)) from None
    return game


def play_guess(*, name: str, pegs: object, expected: Versions = ANY_VERSION, caller: Caller = OPERATOR) -> Game:
    with write_transaction():
        game = Game.objects.lock_for_update(name)
        game.require_access(caller)
        game.require_version(expected)
        game.save_board(rules.play(game.board, pegs))
    return game


def take_hint(*, name: str, count_repeats: bool = True, caller: Caller = OPERATOR) -> tuple[Game, solver.Advice]:
    """Return the best next guess, and count the hint. Without `count_repeats`, a position counts only once.

    The solver is slow, so it runs before the transaction, and runs again if a guess has been played meanwhile.
    """
    game = Game.objects.get_by_name(name)
    game.require_access(caller)
    while True:
        rules.require_playing(game.board)
        position = game.variant, game.history, game.max_guesses
        advice = coaching.advise(*position)
        with write_transaction():
            game = Game.objects.lock_for_update(name)
            game.require_access(caller)
            if game.status == Status.PLAYING and (game.variant, game.history, game.max_guesses) == position:
                if count_repeats or game.guess_count_at_last_hint != game.guess_count:
                    game.hints, game.guess_count_at_last_hint = game.hints + 1, game.guess_count
                    game.save_changes("hints", "guess_count_at_last_hint")
                return game, advice


def resign(*, name: str, expected: Versions = ANY_VERSION, caller: Caller = OPERATOR) -> Game:
    with write_transaction():
        game = Game.objects.lock_for_update(name)
        game.require_access(caller)
        game.require_version(expected)
        game.save_board(rules.resign(game.board))
    return game


def share(*, caller: Caller, name: str, sharing: Sharing, expected: Versions = ANY_VERSION) -> Game:
    with write_transaction():
        game = Game.objects.lock_for_update(name)
        game.require_version(expected)
        change_sharing(caller=caller, row=game, sharing=sharing)
    return game


def delete(*, caller: Caller, name: str, expected: Versions = ANY_VERSION) -> None:
    with write_transaction():
        game = Game.objects.lock_for_update(name)
        game.require_manager(caller)
        game.require_version(expected)
        game.delete()


def prune(*, before: datetime, dry_run: bool) -> int:
    """Delete old finished games in short transactions, so that games in progress never wait long."""
    finished = Game.objects.exclude(status=Status.PLAYING).filter(modified__lt=before)
    if dry_run:
        return finished.count()
    count = 0
    while ids := list(finished.values_list("id", flat=True)[:_PRUNED_AT_ONCE]):
        with write_transaction():
            count += finished.filter(id__in=ids).delete()[0]
    return count


def restore_test_game() -> str | None:
    """Reset the game `test`. If someone's own game has that id, rename that game and return its new id."""
    new_name = None
    with write_transaction():
        test = Game.objects.select_for_update().filter(name=samples.TEST_NAME).first()
        if test and (test.owner_id or test.restricted or not samples.is_test_board(test.board)):
            test.name = new_name = next(
                name for name in numbered_names(test.name) if not Game.objects.filter(name=name).exists()
            )
            test.save_changes("name")
            test = None
        test = test or Game(name=samples.TEST_NAME)
        test.set_board(samples.TEST_BOARD)
        test.hints, test.guess_count_at_last_hint = 0, None
        test.version, test.modified = test.version + 1, timezone.now()
        test.save()
    return new_name


def add_demo_games() -> int:
    """Add the demo games whose ids are free, and return how many were added."""
    with write_transaction():
        taken_names = set(Game.objects.filter(name__in=samples.DEMO_BOARDS).values_list("name", flat=True))
        missing = {name: board for name, board in samples.DEMO_BOARDS.items() if name not in taken_names}
        for name, board in missing.items():
            game = Game(name=name)
            game.set_board(board)
            game.save()
    return len(missing)


keep_old_names(__name__, guess="play_guess", hint="take_hint")
