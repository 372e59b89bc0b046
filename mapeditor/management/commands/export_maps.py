from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from core.db.transactions import read_snapshot
from core.hosting.backups.drafts import open_draft_folder
from core.management import base
from mapeditor import selectors
from mapeditor.files import Kind


class Command(base.Command):
    help = "Write every map to a folder, one file each, as import_maps reads them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER")
        kinds = [kind.value for kind in Kind]
        parser.add_argument("--format", type=str.lower, choices=kinds, default="json", help="default: json")
        parser.add_argument("--overwrite", action="store_true", help="replace files that have other content")

    def handle(self, *args: Any, folder: Path, overwrite: bool, **options: Any) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        # Files take their place only once all are written, so a full disk leaves an earlier export whole.
        with open_draft_folder(folder) as staging:
            staged_files = _write_all(staging, Kind(options["format"]))
            for staged in staged_files:
                target = folder / staged.name
                if not overwrite and target.exists() and target.read_bytes() != staged.read_bytes():
                    raise CommandError(f"{target} has other content, so nothing was written. Use --overwrite.")
            for staged in staged_files:
                staged.replace(folder / staged.name)
        self.stdout.write(f"Maps written to {folder}: {len(staged_files)}.")


def _write_all(folder: Path, kind: Kind) -> list[Path]:
    paths = []
    with read_snapshot():
        for stored in selectors.list_maps().iterator(chunk_size=1):  # One map may hold megabytes.
            export = selectors.export(stored, kind)
            path = folder / export.filename
            if path.exists():  # Two names, such as “Keep” and “keep!”, may give one file name.
                path = path.with_stem(f"{path.stem}_{stored.key}")
            path.write_bytes(export.content)
            paths.append(path)
    return paths
