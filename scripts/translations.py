"""Collect each app's sentences into its French catalogs and compile them; or, with --check, only report what is amiss.

The compiled catalogs are committed, so that running the product needs no gettext. This script does.
"""

import argparse
import contextlib
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import django
import polib
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import makemessages

ROOT = Path(__file__).resolve().parent.parent
APPS = sorted(path.parent.name for path in ROOT.glob("*/apps.py"))
CATALOGS = Path("locale/fr/LC_MESSAGES")
HEADERS = {
    "Language": "fr",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n > 1);",
}


class Collect(makemessages.Command):
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=Phrase", "--keyword=Plural:1,2"]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]


def refresh(folder: Path) -> None:
    (folder / "locale").mkdir(exist_ok=True)
    with contextlib.chdir(folder):
        for domain in ("django", "djangojs"):
            call_command(Collect(), locale=["fr"], domain=domain, no_location=True, no_obsolete=True, verbosity=0)
    for path in (folder / CATALOGS).glob("*.po"):
        catalog = polib.pofile(path, wrapwidth=0)
        catalog.header, catalog.metadata, catalog.metadata_is_fuzzy = "", HEADERS, False
        catalog.sort(key=lambda entry: (entry.msgid, entry.msgctxt or ""))
        catalog.save()
        catalog.save_as_mofile(str(path.with_suffix(".mo")))


def find_faults(app: str, fresh: Path) -> Iterator[str]:
    for path in sorted((fresh / CATALOGS).glob("*.po")):
        name = f"{app}/{CATALOGS / path.name}"
        yield from (f"{name}: no French for “{entry.msgid}”" for entry in polib.pofile(path) if not entry.translated())
        checked = subprocess.run(["msgfmt", "--check-format", "-o", "-", path], capture_output=True, check=False)
        if checked.returncode:
            yield f"{name}: {checked.stderr.decode()}"
        compiled = (ROOT / name).with_suffix(".mo")
        if not compiled.exists() or compiled.read_bytes() != path.with_suffix(".mo").read_bytes():
            yield f"{name} is out of date: run make translations"


def find_clashes() -> Iterator[str]:
    """Report each sentence that is translated in two ways, since Django merges the apps' catalogs."""
    french = defaultdict(set)
    for path in ROOT.glob(f"*/{CATALOGS}/*.po"):
        for entry in polib.pofile(path).translated_entries():
            french[path.name, entry.msgctxt, entry.msgid].add(entry.msgstr or entry.msgstr_plural[0])
    for (_, _, english), texts in french.items():
        if len(texts) > 1:
            yield f"“{english}” is translated as {sorted(texts)}: agree on one, or give each a context"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=APPS)
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    settings.configure()
    django.setup()
    problems = []
    with tempfile.TemporaryDirectory() as scratch:
        for app in options.apps:
            folder = shutil.copytree(ROOT / app, Path(scratch) / app) if options.check else ROOT / app
            refresh(folder)
            problems += find_faults(app, folder)
    sys.exit("\n".join([*problems, *find_clashes()]) or None)


if __name__ == "__main__":
    main()
