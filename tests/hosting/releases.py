"""What each release stored. `python -m tests.hosting.releases` keeps this one's, in a folder that is never edited.

Its accounts, passwords and tokens were made for it, and open nothing else.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from core.hosting.environment import VERSION
from tests.hosting.everything import read_everything, store_everything
from tests.servers import new_server

FOLDER = Path(__file__).parent / "stored"


def keep(folder):
    folder.mkdir(parents=True)
    with new_server(DATABASE_URL="") as site:
        notes = store_everything(site)
        notes["answers"] = read_everything(site, notes)
        site.stop()
        site.manage("backup", folder / "backup.zip")
        with closing(sqlite3.connect(site.data / "ludotheque.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(site.folder / "copy")])
        (folder / "ludotheque.sqlite3.gz").write_bytes(gzip.compress((site.folder / "copy").read_bytes()))
    (folder / "notes.json.gz").write_bytes(gzip.compress(json.dumps(notes).encode()))


def notes_of(release):
    return json.loads(gzip.decompress((release / "notes.json.gz").read_bytes()))


def database_of(release):
    return gzip.decompress((release / "ludotheque.sqlite3.gz").read_bytes())


if __name__ == "__main__":
    keep(FOLDER / VERSION)
