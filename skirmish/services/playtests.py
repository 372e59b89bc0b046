"""Starting and stopping playtests, and playing them as due work."""

import secrets
import zlib
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from club import quotas
from core import thinking
from core.accounts.callers import Caller
from core.db.rows import find
from core.db.transactions import write_transaction
from core.plain.errors import Conflict
from core.plain.phrases import Phrase
from core.work.tasks import Job, Task
from core.work.waking import announce_work, resume_work
from mapeditor.rules import GameMap
from skirmish.models.playtests import PLAYTEST_KEY_LENGTH, Playtest, PlaytestStatus
from skirmish.playtest_slices import dump_drawing, play_slice
from skirmish.playtests import Tally, dump_tally, load_tally, play_games
from skirmish.selectors.playtests import get_playtest, list_due_playtests, list_running_playtests

DEFAULT_GAMES = 200
MOST_GAMES = 2000
MOST_FOR_AN_ACCOUNT = 3
MOST_FOR_THE_SERVER = 10
# A browser lets a hidden tab ask only once a minute.
ABANDONED_SECONDS = 180
KEPT = timedelta(days=1)
SLICE_SECONDS = 0.25
_HUNG_SECONDS = 20
_MOST_FAILURES = 3
# A longer pause between two slices means that the server was down, and then nobody could have read the playtest.
_LONGEST_PAUSE_SECONDS = 15
_UNNOTED_SECONDS = 15
_STARTING_LOCK = zlib.crc32(b"skirmish playtests")


def prepare_playtest(*, caller: Caller, game_map: GameMap, games: int = DEFAULT_GAMES, seed: int = 0) -> Playtest:
    """Return a playtest that is not stored yet, or refuse a map that cannot be played. Call this outside any lock."""
    tally = play_games(game_map, seed, range(0))
    return Playtest(
        key=secrets.token_hex(PLAYTEST_KEY_LENGTH // 2),
        owner_id=caller.account_id,
        drawing=dump_drawing(game_map),
        games=games,
        seed=seed,
        tally=dump_tally(tally),
    )


def start_playtest(prepared: Playtest) -> Playtest:
    with write_transaction():
        _require_room(prepared.owner_id)
        delete_expired_playtests()
        quotas.PLAYTESTS.require_room(prepared)
        prepared.save()
        announce_work()
    return prepared


def _require_room(account_id: int | None) -> None:
    if connection.vendor == "postgresql":
        # No row exists yet that two starts could both lock.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_STARTING_LOCK])
    owners = list(list_running_playtests().values_list("owner_id", flat=True))
    if account_id is not None and owners.count(account_id) >= MOST_FOR_AN_ACCOUNT:
        phrase = Phrase(
            "You already have {most} playtests running. Stop one, or wait for one to end.", most=MOST_FOR_AN_ACCOUNT
        )
    elif len(owners) >= MOST_FOR_THE_SERVER:
        phrase = Phrase("The server is already running {most} playtests. Try again soon.", most=MOST_FOR_THE_SERVER)
    else:
        return
    raise Conflict("TOO_MANY_PLAYTESTS", phrase)


def follow_playtest(*, caller: Caller, key: str) -> Playtest:
    """Return a playtest, and note that somebody still wants it. Few of the calls need to write."""
    playtest = get_playtest(key, caller)
    if playtest.is_running:
        resume_work()
        if playtest.unread_seconds > _UNNOTED_SECONDS:
            with write_transaction():
                Playtest.objects.filter(pk=playtest.pk).update(unread_seconds=0)
    return playtest


def stop_playtest(*, caller: Caller, key: str) -> Playtest:
    """Keep the games played so far. A playtest that has already ended stays as it is."""
    with write_transaction():
        playtest = get_playtest(key, caller, lock=True)
        if playtest.is_running:
            playtest.status = PlaytestStatus.STOPPED
            playtest.save_changes("status")
    return playtest


def delete_playtest(*, caller: Caller, key: str) -> None:
    with write_transaction():
        get_playtest(key, caller, lock=True).delete()


def delete_expired_playtests() -> None:
    ended = [status for status in PlaytestStatus if status != PlaytestStatus.RUNNING]
    with write_transaction():
        Playtest.objects.filter(status__in=ended, modified__lt=timezone.now() - KEPT).delete()


def _play_due_slice(job: Job) -> None:
    before = find(Playtest, "id", job.id)
    if not (before and before.is_running):
        return
    tally = None
    if job.failures < _MOST_FAILURES:
        numbers = range(before.played, before.games)
        tally = thinking.think(play_slice, before.drawing, before.seed, numbers, SLICE_SECONDS, seconds=_HUNG_SECONDS)
    with write_transaction():
        playtest = find(Playtest, "id", job.id, lock=True)
        if not playtest or playtest.version != before.version:
            return
        if tally:
            _add_slice(playtest, tally)
        else:
            playtest.status = PlaytestStatus.FAILED
        playtest.save_changes("status", "played", "tally", "unread_seconds")


def _add_slice(playtest: Playtest, tally: Tally) -> None:
    playtest.tally = dump_tally(load_tally(playtest.tally) + tally)
    playtest.played += tally.games
    playtest.unread_seconds += min((timezone.now() - playtest.modified).total_seconds(), _LONGEST_PAUSE_SECONDS)
    if playtest.played == playtest.games:
        playtest.status = PlaytestStatus.FINISHED
    elif playtest.unread_seconds > ABANDONED_SECONDS:
        playtest.status = PlaytestStatus.ABANDONED


# All playtests share one thread, and give their thinker back after each slice, so a bot waits for one slice at most.
PLAYTESTS = Task("Skirmish playtest", list_due_playtests, _play_due_slice)
