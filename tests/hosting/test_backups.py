"""`backup` and `restore`. On a PostgreSQL run, backups cross between the two databases."""

import json
import stat
import zipfile
from contextlib import contextmanager

import pytest

from club.models import DeletedGame
from core.games import get_storing_apps
from tests.hosting.crowd import at_once
from tests.hosting.everything import play_on, read_everything, store_everything
from tests.servers import new_server, one_line


@pytest.fixture(scope="module")
def original():
    """A backup made on SQLite, with its notes and what its server answered."""
    with new_server(DATABASE_URL="") as site:
        notes = store_everything(site)
        site.manage("backup", site.folder / "backup.zip")
        yield site.folder / "backup.zip", notes, read_everything(site, notes)


@contextmanager
def restored(backup, **options):
    with new_server(start=False, **options) as site:
        site.manage("restore", backup)
        site.start()
        yield site


def members(backup):
    with zipfile.ZipFile(backup) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(backup, target, changes):
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in (members(backup) | changes).items():
            if content is not None:
                archive.writestr(name, content)
    return target


def test_these_tests_store_something_in_every_table_of_every_game(original):
    tables = json.loads(members(original[0])["manifest.json"])["tables"]
    models = [model for app in get_storing_apps() for model in app.get_models(True)]
    models.remove(DeletedGame)  # A running server empties this table at once.
    assert [model for model in models if not tables[model._meta.db_table]["rows"]] == []


def test_restore_brings_everything_back_and_back_again(original):
    backup, notes, answers = original
    with restored(backup) as site:
        assert read_everything(site, notes) == answers
        assert "with the password" not in site.log
        assert site.request("GET", notes["sign-up"]).status_code == 200
        site.manage("backup", site.folder / "again.zip")
        play_on(site, notes)
        with restored(site.folder / "again.zip", DATABASE_URL="") as on_sqlite:
            assert read_everything(on_sqlite, notes) == answers
            play_on(on_sqlite, notes)


def test_a_backup_is_readable_by_its_owner_alone(original):
    assert stat.S_IMODE(original[0].stat().st_mode) == 0o600


def test_a_backup_made_while_turns_are_played_holds_one_state(site):
    site.start()
    backups = []

    def back_up():
        try:
            for number in range(3):
                site.manage("backup", site.folder / f"{number}.zip")
                backups.append(site.folder / f"{number}.zip")
        finally:
            backups.append(None)

    def play():
        turn = 0
        while None not in backups:
            site.call(
                "POST", "/characters", [{"name": f"{turn + 1}-{n}", "type": "rat", "salary": 1} for n in range(99)]
            )
            turn = site.call("POST", "/turn")["turnNumber"]

    at_once([back_up, play])
    for backup in filter(None, backups):
        site.manage("restore", backup, "--force")
        turn = site.call("GET", "/worlds/default")["turnNumber"]
        cast = [(int(one["name"].split("-")[0]), one["bankBalance"]) for one in site.call("GET", "/characters")]
        assert cast == [(turn - age, 1000 - 100 * age) for age in reversed(range(min(turn, 10))) for _ in range(99)]
        assert site.request("GET", f"/turns/{turn}").status_code == 200
        assert site.request("GET", f"/turns/{turn + 1}").status_code == 404


def test_restore_overwrites_only_when_told_to(original, site):
    backup, notes, answers = original
    site.start()
    site.call("POST", "/api/games", {"id": "mine"})
    assert "--force" in one_line(site.manage("restore", backup, check=False))
    assert site.call("GET", "/api/games") == ["test", "mine"]
    site.manage("restore", backup, "--force")
    assert read_everything(site, notes) == answers


def test_a_damaged_file_changes_nothing(original, site, tmp_path):
    backup = original[0]
    data, files = backup.read_bytes(), members(backup)
    manifest, games_table = json.loads(files["manifest.json"]), "mastermind_game.jsonl"
    raw = {"empty": b"", "text": b"hello", "cut": data[:-200], "flipped": data[:2000] + bytes(500) + data[2500:]}
    for name, content in raw.items():
        (tmp_path / name).write_bytes(content)
    changes = {
        "lacks a table": {games_table: None},
        "lacks a row": {games_table: files[games_table].partition(b"\n")[2]},
        "breaks a constraint": {games_table: files[games_table].replace(b'"lost"', b'"bored"')},
        "refers to nothing": {
            "club_table.jsonl": b"",
            "manifest.json": json.dumps(
                manifest
                | {"tables": manifest["tables"] | {"club_table": manifest["tables"]["club_table"] | {"rows": 0}}}
            ),
        },
    }
    damaged = [*(tmp_path / name for name in raw), *(rewritten(backup, tmp_path / n, c) for n, c in changes.items())]
    site.start()
    site.call("POST", "/api/games", {"id": "mine"})
    for path in damaged:
        assert f"{path} is damaged" in one_line(site.manage("restore", path, "--force", check=False))
        assert site.call("GET", "/api/games") == ["test", "mine"]


def test_a_later_releases_backup_and_a_missing_one_are_refused(original, site, tmp_path):
    manifest = json.loads(members(original[0])["manifest.json"])
    manifest["migrations"].append(["jaipur", "9999_future"])
    later = rewritten(original[0], tmp_path / "later.zip", {"manifest.json": json.dumps(manifest)})
    assert "later release" in one_line(site.manage("restore", later, check=False))
    assert "No such file" in one_line(site.manage("restore", tmp_path / "nothing.zip", check=False))


def test_backup_refuses_an_empty_database_and_never_replaces_another_kind_of_file(site, tmp_path):
    assert "is empty" in one_line(site.manage("backup", tmp_path / "backup.zip", check=False))
    (tmp_path / "thesis.txt").write_text("years of work")
    assert "not a backup" in one_line(site.manage("backup", tmp_path / "thesis.txt", check=False))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"thesis.txt": "years of work"}
