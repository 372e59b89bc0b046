"""Data stored by each release opens whole, and its games go on."""

import re
import sqlite3
from contextlib import closing

import pytest

from core.hosting.environment import VERSION
from tests.answers import ANYTHING, narrowed
from tests.hosting.everything import play_on, read_everything
from tests.hosting.releases import FOLDER, database_of, notes_of
from tests.servers import new_server

every_release = pytest.mark.parametrize("release", sorted(FOLDER.glob("*")), ids=lambda folder: folder.name)


def allow_reworded_events(answer):
    """Accept any sentence for the events whose wording has been corrected. Their stored fields are still compared."""
    if isinstance(answer, list):
        return [allow_reworded_events(item) for item in answer]
    if not isinstance(answer, dict):
        return answer
    if answer.get("kind") == "actionTaken" or answer.get("reason") == "tooFewCandidates":
        return answer | {"description": ANYTHING}
    return {key: allow_reworded_events(value) for key, value in answer.items()}


def assert_whole_and_playable(site, release):
    notes = notes_of(release)
    expected = allow_reworded_events(notes["answers"])
    site.start()
    assert narrowed(read_everything(site, notes), like=expected) == expected
    play_on(site, notes)


def test_this_release_has_kept_its_data():
    assert (FOLDER / VERSION).is_dir(), "run python -m tests.hosting.releases"


@every_release
def test_a_releases_database_opens_whole_and_plays_on(release):
    with new_server(start=False, DATABASE_URL="") as site:
        site.data.mkdir()
        (site.data / "ludotheque.sqlite3").write_bytes(database_of(release))
        assert_whole_and_playable(site, release)


@every_release
def test_a_releases_backup_opens_whole_and_plays_on(release, site):
    site.manage("restore", release / "backup.zip")
    assert_whole_and_playable(site, release)


LOAD_UNMIGRATED = """
from pathlib import Path
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from core.hosting.backups import archive, restoring, tables
with archive.open_backup(Path({path!r})) as (_, manifest):
    MigrationExecutor(connection).migrate(list(dict(tables.select_known_migrations(manifest["migrations"])).items()))
restoring._load(Path({path!r}), "Loading")
"""


@every_release
def test_a_releases_tables_are_migrated_in_place_on_either_database(release, site):
    """`restore` migrates on SQLite, so only this takes PostgreSQL through the migrations with every kind of row."""
    site.manage("shell", "-c", LOAD_UNMIGRATED.format(path=str(release / "backup.zip")))
    assert_whole_and_playable(site, release)


def test_a_backup_from_before_a_migration_is_taken_through_it(site):
    with new_server(start=False) as older:
        older.manage("migrate", "mastermind", "0001")
        older.manage("backup", site.folder / "older.zip")
    site.manage("restore", site.folder / "older.zip")
    site.start()
    assert site.call("GET", "/api/games") == ["test"]


def test_serve_keeps_a_copy_of_a_sqlite_database_before_it_migrates_it():
    with new_server(start=False, DATABASE_URL="") as site:
        site.manage("migrate", "mastermind", "0001")
        site.start()
        assert site.call("GET", "/api/games") == ["test"]
        with closing(sqlite3.connect(re.search(r"A copy from before is in (.+)", site.log)[1])) as copy:
            assert copy.execute("SELECT count(*) FROM mastermind_game").fetchone() == (0,)
        site.stop()
        site.start()
        assert len(list(site.data.glob("*-before-*.sqlite3"))) == 1
