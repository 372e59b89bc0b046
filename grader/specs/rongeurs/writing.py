"""A short way to write a story whose scenarios the referee plays."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from core.plain.phrases import Phrase
from grader.engine import Route, Scenario, Story
from grader.specs.rongeurs.api import Field
from grader.specs.rongeurs.referee import Ruleset, Watch, play
from grader.specs.rongeurs.steps import Step
from rongeurs.rules.reference import Topic


@dataclass(frozen=True)
class Case:
    """Steps that watch something else than the rest of their story. See `Watch`."""

    steps: Sequence[Step]
    fields: Sequence[Field] = ()
    names: Collection[str] = ()
    despite: Collection[Topic] = ()


def write_story(
    ruleset: Ruleset,
    source: Phrase,
    id: str,
    title: Phrase,
    fields: Sequence[Field],
    *cases: Sequence[Step] | Case,
    also: Sequence[Route] = (),
    needs: Sequence[str] = (),
    draw: Callable[[Random], Iterable[Sequence[Step]]] | None = None,
) -> Story:
    """Return the story. Its title states the rule, since a failure quotes it."""
    watch = Watch(id, title, fields, also)

    def build_scenario(case: Sequence[Step] | Case) -> Scenario[Step]:
        if not isinstance(case, Case):
            return Scenario(partial(play, ruleset, watch), case)
        own = replace(watch, fields=case.fields or fields, names=case.names, despite=case.despite)
        return Scenario(partial(play, ruleset, own), case.steps)

    def generate(generator: Random) -> Iterator[Scenario[Step]]:
        yield from map(build_scenario, draw(generator) if draw else ())

    return Story(id, title, source, [build_scenario(case) for case in cases], generate, needs=tuple(needs))
