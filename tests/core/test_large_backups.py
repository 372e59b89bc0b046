"""Backups of large rows: their memory, their progress, their drafts, and the WAL that they leave."""

import json
import os
import signal
import subprocess
import sys
import tracemalloc
import zipfile
from pathlib import Path

import pytest
from django.db import connection

from core.db.sqlite import base as sqlite
from core.db.transactions import write_transaction
from core.hosting import backups
from core.hosting.backups.drafts import open_draft_folder
from core.hosting.backups.tables import Table
from core.models import StoredText
from tests.servers import ROOT

ROW = 500_000
DRAFTING = """
import pathlib, sys
from core.hosting.backups.drafts import open_draft_folder
with open_draft_folder(pathlib.Path(sys.argv[1])) as folder:
    (folder / "backup.zip").write_text("half")
    print(flush=True)
    sys.stdin.read()
"""


def store_large_rows(count):
    with write_transaction():
        for number in range(count):
            StoredText.objects.create(digest=str(number), text="x" * ROW)


def measure_peak(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_table_is_saved_and_loaded_a_few_rows_at_a_time(db, tmp_path):
    store_large_rows(60)
    table = Table(StoredText)
    with (tmp_path / "rows").open("w+b") as file:
        assert measure_peak(lambda: file.writelines(table.dump_rows())) < 10 * ROW
        StoredText.objects.all().delete()
        file.seek(0)
        assert measure_peak(lambda: table.load(table.columns, file, lambda done: None)) < 30 * ROW
    assert StoredText.objects.filter(text="x" * ROW).count() == 60


def test_only_a_terminal_sees_progress(transactional_db, tmp_path, capsys, monkeypatch):
    backups.save(tmp_path / "backup.zip")
    assert capsys.readouterr().err == ""
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    backups.save(tmp_path / "backup.zip")
    backups.restore(tmp_path / "backup.zip", overwrite=True)
    lines = capsys.readouterr().err.replace("\r", "\n").splitlines()
    for label in ("Saving", "Checking", "Restoring"):
        assert any(label in line and "100%" in line for line in lines), label


def test_a_backup_that_fails_half_way_leaves_the_earlier_one_and_no_draft(transactional_db, tmp_path, monkeypatch):
    count = backups.save(tmp_path / "backup.zip")

    def fill_disk(member, data):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(zipfile._ZipWriteFile, "write", fill_disk)
        with pytest.raises(OSError, match="No space"):
            backups.save(tmp_path / "backup.zip")
    assert [path.name for path in tmp_path.iterdir()] == ["backup.zip"]
    with zipfile.ZipFile(tmp_path / "backup.zip") as archive:
        assert sum(table["rows"] for table in json.loads(archive.read("manifest.json"))["tables"].values()) == count


@pytest.mark.parametrize(("number", "left"), [(signal.SIGTERM, 0), (signal.SIGKILL, 1)])
def test_a_draft_goes_with_its_command_or_with_the_next_one(tmp_path, number, left):
    def run_another():
        with open_draft_folder(tmp_path):
            pass
        return len(list(tmp_path.iterdir()))

    command = [sys.executable, "-c", f"import django; django.setup(){DRAFTING}", tmp_path]
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings"}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert run_another() == 1
        process.send_signal(number)
        process.wait()
    assert (len(list(tmp_path.iterdir())), run_another()) == (left, 0)


def test_the_wal_shrinks_after_a_large_transaction(transactional_db):
    if connection.vendor == "sqlite":
        wal = Path(f"{connection.settings_dict['NAME']}-wal")
        store_large_rows(50)
        assert wal.stat().st_size > 50 * ROW > sqlite._WAL_BYTES
        StoredText.objects.create(digest="next", text="")
        assert wal.stat().st_size <= sqlite._WAL_BYTES
