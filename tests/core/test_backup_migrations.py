"""What `backup` and `restore` make of a migration whose file is gone."""

import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from core.hosting.backups.tables import select_known_migrations
from core.plain.errors import Refusal
from tests.servers import new_server, one_line

KNOWN = ("jaipur", "0001_initial")


@pytest.mark.parametrize("gone", [("polls", "0007_votes"), ("auth", "0003_squashed_away"), ("jaipur", "local")])
def test_a_removed_or_squashed_migration_is_not_from_a_later_release(gone):
    assert select_known_migrations([gone, KNOWN]) == [KNOWN]


def test_a_migration_after_the_last_of_its_app_is_refused_with_both_remedies():
    with pytest.raises(Refusal, match=r"jaipur\.0999_future.*later release.*--prune jaipur"):
        select_known_migrations([KNOWN, ("jaipur", "0999_future")])


def test_the_leftovers_of_a_removed_app_stop_no_backup_and_no_rows_are_dropped_in_silence(tmp_path):
    backup, richer = tmp_path / "backup.zip", tmp_path / "richer.zip"
    with new_server(start=False, DATABASE_URL="") as site:
        site.manage("migrate")
        with closing(sqlite3.connect(site.data / "ludotheque.sqlite3")) as database, database:
            database.execute("INSERT INTO django_migrations VALUES (999, 'polls', '0001_initial', '2026-01-01')")
            database.execute("CREATE TABLE polls_vote (id integer)")
        assert site.manage("backup", backup).stderr.endswith("left out: polls_vote\n")
        assert "Restored" in site.manage("restore", backup).stdout

        with zipfile.ZipFile(backup) as source, zipfile.ZipFile(richer, "w") as target:
            manifest = json.loads(source.read("manifest.json"))
            manifest["migrations"].append(["polls", "0001_initial"])
            manifest["tables"]["polls_vote"] = {"columns": ["id"], "rows": 1, "lastId": 1}
            target.writestr("manifest.json", json.dumps(manifest))
        assert "rows in polls_vote" in one_line(site.manage("restore", richer, check=False))
