"""A short way to build a story whose scenarios the referee plays."""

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
    """A scenario that reads other fields or names than the rest of its story. `Watch` explains the attributes."""

    steps: Sequence[Step]
    fields: Sequence[Field] = ()
    names: Collection[str] = ()
    judged_topics: Collection[Topic] = ()


def build_story(
    ruleset: Ruleset,
    source: Phrase,
    id: str,
    title: Phrase,
    fields: Sequence[Field],
    *cases: Sequence[Step] | Case,
    extra_routes: Sequence[Route] = (),
    relies_on: Sequence[str] = (),
    needs: Sequence[str] = (),
    draw: Callable[[Random], Iterable[Sequence[Step]]] | None = None,
) -> Story:
    """Return the story. Its title states the rule, since a failure quotes it.

    The story is played even if one that it `relies_on` has not passed, since that bug may not reach its scenarios.
    """
    watch = Watch(id, title, fields, extra_routes)

    def build_scenario(case: Sequence[Step] | Case) -> Scenario[Step]:
        if not isinstance(case, Case):
            return Scenario(partial(play, ruleset, watch), case)
        own = replace(watch, fields=case.fields or fields, names=case.names, judged_topics=case.judged_topics)
        return Scenario(partial(play, ruleset, own), case.steps)

    def generate(generator: Random) -> Iterator[Scenario[Step]]:
        yield from map(build_scenario, draw(generator) if draw else ())

    scenarios = [build_scenario(case) for case in cases]
    return Story(id, title, source, scenarios, generate, needs=tuple(needs), relies_on=tuple(relies_on))
