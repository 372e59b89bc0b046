import locale
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils import translation

from core.i18n import translate
from core.management import base
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from grader.engine import Spec, Unreachable, grade
from grader.reports.gradescope import render_gradescope, render_gradescope_zero
from grader.reports.json import render_json
from grader.reports.junit import render_junit
from grader.reports.terminal import print_result, show_progress
from grader.results import Result
from grader.roster.running import grade_roster
from grader.specs import SPEC_MODULES, get_spec
from grader.weights import apply_weights

STORY_FAILED = 1
NOT_GRADED = 2
# Each of these is an option that names a file.
FORMATS: dict[str, Callable[[Result], str]] = {
    "json": render_json,
    "junit": render_junit,
    "gradescope": render_gradescope,
}


class Command(base.Command):
    help = (
        "Checks a server against a specification, story by story. "
        "Exits with 0 when no story fails, 1 when one does, and 2 when nothing could be graded."
    )
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("spec", type=_normalize, choices=sorted(SPEC_MODULES))
        parser.add_argument("url", nargs="?", help="the server's address, such as localhost:3000")
        parser.add_argument("--seed", type=base.whole_number(0), default=0, help="chooses the generated scenarios")
        parser.add_argument(
            "--weights",
            type=_read_path,
            metavar="FILE",
            help="a JSON object: each story's points, or null to leave it out",
        )
        for name in FORMATS:
            parser.add_argument(
                f"--{name}", type=_read_path, metavar="FILE", help="also writes the report in this format"
            )
        parser.add_argument(
            "--language", type=_normalize, choices=list(dict(settings.LANGUAGES)), help="by default, that of the locale"
        )
        group = parser.add_argument_group("a whole class, instead of one address")
        group.add_argument(
            "--roster",
            type=_read_path,
            metavar="FILE",
            help="a CSV with name and url, and optionally command and folder",
        )
        group.add_argument("--out", type=_read_path, metavar="FOLDER", help="gets grades.csv and the HTML reports")
        group.add_argument(
            "--run-commands", action="store_true", help="runs the roster's commands: students' code, with your rights"
        )
        group.add_argument(
            "--start-seconds",
            type=base.whole_number(1, 3600),
            default=60,
            metavar="N",
            help="how long a command may take to listen (default: %(default)s)",
        )
        group.add_argument(
            "--jobs",
            type=base.whole_number(1, 64),
            default=min(os.cpu_count() or 1, 4),
            metavar="N",
            help="students graded at once (default: one a core, up to 4)",
        )

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except CommandError as error:
            error.returncode = NOT_GRADED
            raise

    def handle(self, *args: Any, **options: Any) -> None:
        with translation.override(options["language"] or get_locale_language()):
            try:
                _check_options(options)
                spec = get_spec(options["spec"])
                if options["weights"]:
                    spec = apply_weights(spec, options["weights"])
                if spec.warning:
                    self.console(errors=True).print(translate(spec.warning), style="yellow")
                if options["roster"]:
                    choices = {name: options[name] for name in ("seed", "jobs", "start_seconds", "run_commands")}
                    grade_roster(spec, Path(options["roster"]), Path(options["out"]), self.console(), **choices)
                elif self.grade_server(spec, options).has_failed:
                    sys.exit(STORY_FAILED)
            except Refusal as refusal:
                raise CommandError(translate(refusal.description)) from refusal
            except KeyboardInterrupt:
                raise CommandError(translate(Phrase("The grading was interrupted."))) from None

    def grade_server(self, spec: Spec, options: dict[str, Any]) -> Result:
        files: dict[str, Path] = {name: Path(options[name]) for name in FORMATS if options[name]}
        for path in files.values():
            if path.is_dir() or not path.parent.is_dir():
                why = Phrase("Cannot write {file}: it must name a file in a folder that exists.", file=path)
                raise Refusal("INVALID_OPTION", why)
        try:
            with show_progress(self.console(errors=True), spec) as on_story:
                result = grade(spec, options["url"], seed=options["seed"], on_story=on_story)
        except Unreachable as refusal:
            if "gradescope" in files:
                files["gradescope"].write_text(render_gradescope_zero(translate(refusal.description)), encoding="utf-8")
            raise
        print_result(self.console(), result)
        for name, path in files.items():
            path.write_text(FORMATS[name](result), encoding="utf-8")
        return result


def _check_options(options: dict[str, Any]) -> None:
    if (options["url"] is None) == (options["roster"] is None):
        why = Phrase("Give either a server’s address, or --roster FILE with --out FOLDER.")
    elif bool(options["roster"]) != bool(options["out"]) or (options["run_commands"] and not options["roster"]):
        why = Phrase("--roster and --out go together, and --run-commands needs them.")
    elif options["roster"] and (formats := [f"--{name}" for name in FORMATS if options[name]]):
        why = Phrase("{options}: only for one server, not for a roster.", options=formats)
    else:
        return
    raise Refusal("INVALID_OPTION", why)


def get_locale_language() -> str:
    """Return the first language that the environment asks for and that we have, in gettext's order of variables."""
    requested = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), None)
    codes = (name[:2].lower() for name in (requested or locale.getlocale()[0] or "").split(":"))
    return next((code for code in codes if code in dict(settings.LANGUAGES)), settings.LANGUAGE_CODE)


def _normalize(text: str) -> str:
    return text.strip().lower()


def _read_path(text: str) -> Path:
    return Path(text).expanduser()
