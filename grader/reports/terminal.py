"""Every text of the terminal report goes through `Text`, so that none is read as markup."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.utils.formats import number_format
from django.utils.translation import gettext, pgettext
from rich.console import Console
from rich.padding import Padding
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from core.i18n import translate
from grader.engine import Spec, Story
from grader.reports.text import write_heading
from grader.results import Failure, Result, Status, StoryResult
from grader.roster.outcomes import Mark, Standing

STYLES = {Status.PASSED: "green", Status.FAILED: "bold red", Status.BLOCKED: "yellow"}
SYMBOLS = {Status.PASSED: "✓", Status.FAILED: "✗", Status.BLOCKED: "–"}


def get_status_label(status: Status) -> str:
    return {
        Status.PASSED: pgettext("story", "passed"),
        Status.FAILED: pgettext("story", "failed"),
        Status.BLOCKED: pgettext("story", "blocked"),
    }[status]


def format_points(points: float, out_of: float) -> str:
    return f"{format_number(points)} / {format_number(out_of)}"


def format_number(number: float) -> str:
    return number_format(f"{number:.10g}")


def get_standing_label(standing: Standing) -> str:
    return {
        Standing.GRADED: pgettext("student", "graded"),
        Standing.NO_SERVER: pgettext("student", "no server"),
        Standing.NOT_GRADED: pgettext("student", "not graded"),
        Standing.PENDING: pgettext("student", "not graded yet"),
    }[standing]


def build_mark_line(mark: Mark, out_of: float, name_width: int, *, ascii_only: bool) -> Text:
    score = get_standing_label(mark.standing) if mark.score is None else format_points(mark.score, out_of)
    signs = Text().join(Text(SYMBOLS[status], STYLES[status]) for status in mark.statuses if not ascii_only)
    parts = (
        Text(mark.student.name.ljust(name_width)),
        Text(score.rjust(10), "bold"),
        signs,
        Text(mark.problem, "yellow"),
    )
    return Text("  ").join(filter(None, parts))


@contextmanager
def show_class_progress(console: Console, count: int) -> Iterator[Callable[[], None]]:
    """Yield a function to call after each student."""
    columns = SpinnerColumn(), BarColumn(20), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("", total=count)
        yield lambda: progress.advance(task)


@contextmanager
def show_progress(console: Console, spec: Spec) -> Iterator[Callable[[Story], None]]:
    """Yield the `on_story` of a grading. Nothing is drawn where the output is not a terminal."""
    columns = SpinnerColumn(), BarColumn(20), MofNCompleteColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("", total=len(spec.played_stories))
        yield lambda story: progress.update(
            task, completed=spec.stories.index(story), description=translate(story.title)
        )


def print_result(console: Console, result: Result) -> None:
    """Print the failures first, so that the table and the score are what stays on the screen."""
    for story in result.stories:
        if story.failure:
            _print_failure(console, story, story.failure)
    console.rule(Text(write_heading(result), "bold"), align="left", style="dim")
    console.print(_build_table(result, ascii_only=console.options.ascii_only))
    console.print()
    for note in result.notes:
        console.print(Text(note, "dim"))
    counts = Counter(story.status for story in result.stories)
    score = gettext("Score: %(score)s") % {"score": format_points(result.score, result.out_of)}
    tally = [
        Text(f"{get_status_label(status)} × {counts[status]}", STYLES[status]) for status in Status if counts[status]
    ]
    console.print(Text("   ").join([Text(score, "bold"), *tally]))


def _build_table(result: Result, *, ascii_only: bool) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True, style="cyan")
    table.add_column(overflow="fold")
    table.add_column(no_wrap=True, justify="right")
    for story in result.stories:
        status = Text(
            ("" if ascii_only else f"{SYMBOLS[story.status]} ") + get_status_label(story.status), STYLES[story.status]
        )
        lines = [Text(story.title)]
        if story.blocked_why:
            lines.append(Text(story.blocked_why, STYLES[Status.BLOCKED]))
        lines += [Text(gettext("Note: %(note)s") % {"note": note}, "dim") for note in story.notes]
        table.add_row(status, Text(story.id), Text("\n").join(lines), Text(format_points(story.points, story.out_of)))
    return table


def _print_failure(console: Console, story: StoryResult, failure: Failure) -> None:
    console.rule(Text(story.id, STYLES[Status.FAILED]), align="left", style="red")
    console.print(Text(story.title, "bold"), end="\n\n")
    for line in failure.curl:
        console.print(Text(line, "cyan"), soft_wrap=True)  # A line that was folded could not be pasted.
    facts = Table.grid(padding=(0, 2))
    facts.add_column(no_wrap=True, style="bold")
    facts.add_column(overflow="fold")
    facts.add_row(Text(pgettext("failure", "Expected")), Text(failure.expected, "green"))
    facts.add_row(Text(pgettext("failure", "Got")), Text(failure.got, "red"))
    facts.add_row(Text(pgettext("failure", "Why")), Text(failure.why))
    facts.add_row(Text(pgettext("failure", "Source")), Text(story.source, "dim"))
    console.print(Padding(facts, (1, 0), expand=False))
