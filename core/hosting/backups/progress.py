"""The progress bars of `backup` and `restore`. Only a terminal gets them, so a nightly job stays silent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress


@contextmanager
def show_progress(label: str, count: Callable[[], int | None] = lambda: None) -> Iterator[Callable[[int], None]]:
    """Give the function that advances the bar. Without a `count` of the whole work, the bar only pulses."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield lambda done: None
        return
    with Progress(console=console, transient=True, redirect_stdout=False, refresh_per_second=4) as progress:
        task = progress.add_task(label, total=count())
        yield lambda done: progress.advance(task, done)
