"""The stories of movies, from their entry to their bonuses."""

from collections.abc import Iterator
from functools import partial
from random import Random

from core.plain.phrases import Phrase
from grader.specs.rongeurs import api
from grader.specs.rongeurs.characters import BASE
from grader.specs.rongeurs.steps import LOOK, TURN, WAIT, Step, add_actor, wait
from grader.specs.rongeurs.stories import build_story
from grader.specs.rongeurs_career.cast import CAREER, CARLA, HUGO, IRIS, JADE, MOVIE_RULES, REMI, SAWDUST, WHEEL, ZOE
from rongeurs.rules.requests import Proposal

_build_story = partial(build_story, CAREER, MOVIE_RULES)
_STAR = Proposal("Star", "A")


def _draw_auditions(type: str, generator: Random) -> Iterator[list[Step]]:
    """Draw actors of several ages, whose salaries are so close that their followers matter."""
    actors = [
        add_actor(name, salary) for name, salary in zip("ABCDE", generator.sample(range(90, 110), 5), strict=True)
    ]
    yield [*actors[:2], WAIT, *actors[2:4], WAIT, actors[4], Proposal("Seeds", type), *wait(2), TURN]


STORIES = (
    _build_story(
        "movie-request",
        Phrase("A movie of type A or B can be proposed"),
        [],
        [_STAR, Proposal("Either/Or", "B"), _STAR, WAIT],
    ),
    _build_story(
        "movie-enter",
        Phrase("A movie enters at the next turn, with empty lists and no box office, and is listed oldest first"),
        [api.TITLES, api.CANDIDATES, api.CASTING, api.BOX_OFFICE],
        [HUGO, WAIT, WHEEL, LOOK, TURN],
        [WHEEL, WAIT, _STAR, TURN, Proposal("Tunnel", "B"), TURN],
        relies_on=BASE,
    ),
    _build_story(
        "movie-unique",
        Phrase("One movie enters in a turn, and none whose exact title exists; the others are ignored for good"),
        [api.TITLES],
        [WHEEL, SAWDUST, TURN, TURN, SAWDUST, TURN],
        [WHEEL, WAIT, Proposal("Wheel", "A"), TURN, Proposal("wheel", "A"), TURN, WHEEL, _STAR, TURN],
        relies_on=["movie-enter"],
    ),
    _build_story(
        "auditions",
        Phrase("A new movie auditions every actor, and does so again while it has fewer than two candidates"),
        [api.CANDIDATES],
        [HUGO, IRIS, JADE, CARLA, REMI, SAWDUST, WAIT, TURN],
        [SAWDUST, WAIT, TURN, HUGO, TURN, TURN, TURN],
        relies_on=["movie-enter"],
    ),
    _build_story(
        "casting",
        Phrase("Two candidates become the cast, which shows only while the movie is filming"),
        [api.TITLES, api.CANDIDATES, api.CASTING],
        [HUGO, IRIS, SAWDUST, WAIT, TURN, TURN, TURN, TURN, TURN, TURN],
        [HUGO, SAWDUST, WAIT, IRIS, TURN, TURN, TURN, TURN],
        [HUGO, IRIS, _STAR, WAIT, WAIT, add_actor("Abel", 2), TURN],
        [HUGO, IRIS, SAWDUST, WAIT, add_actor("Abel", 2), TURN, TURN],
        relies_on=["auditions"],
    ),
    _build_story(
        "casting-a",
        Phrase("A type A movie casts the two highest ratios of followers to salary"),
        [api.CANDIDATES, api.CASTING],
        [JADE, IRIS, HUGO, _STAR, *wait(2), TURN],
        [add_actor("Abel", 100), *wait(2), add_actor("Bob", 104), add_actor("Cleo", 105), _STAR, *wait(2), TURN],
        # These ratios all round down to 0.
        [add_actor("Abel", 90_000), add_actor("Bob", 50_000), add_actor("Cleo", 70_000), _STAR, *wait(2), TURN],
        [add_actor("Abel", 50_000), add_actor("Bob", 70_000), add_actor("Cleo", 90_000), _STAR, *wait(2), TURN],
        relies_on=["casting", "followers"],
        draw=partial(_draw_auditions, "A"),
    ),
    _build_story(
        "casting-b",
        Phrase("A type B movie casts the two lowest salaries"),
        [api.CANDIDATES, api.CASTING],
        [HUGO, add_actor("Abel", 1000), IRIS, add_actor("Bob", 90), SAWDUST, *wait(2), TURN],
        [add_actor("Abel", 100), *wait(2), add_actor("Cleo", 105), add_actor("Bob", 104), SAWDUST, *wait(2), TURN],
        [add_actor("Cleo"), add_actor("Bob"), add_actor("Abel"), SAWDUST, *wait(2), TURN],
        relies_on=["casting"],
        draw=partial(_draw_auditions, "B"),
    ),
    _build_story(
        "two-movies",
        Phrase("An actor who is cast leaves the other auditions, and is free for younger movies once filming ends"),
        [api.CANDIDATES, api.CASTING],
        [HUGO, IRIS, SAWDUST, WAIT, WHEEL, TURN, TURN, TURN, TURN],
        [SAWDUST, WAIT, WHEEL, WAIT, HUGO, IRIS, JADE, TURN, TURN, TURN, TURN, TURN],
        relies_on=["casting-b"],
    ),
    _build_story(
        "movie-salary",
        Phrase("The cast receives its salary once, in the turn after it was chosen"),
        [api.BALANCE, api.CASTING],
        [HUGO, IRIS, JADE, SAWDUST, WAIT, WAIT, TURN, TURN, TURN],
        relies_on=["casting-b", "money"],
    ),
    _build_story(
        "box-office",
        Phrase("The box office is 500,000 plus 10 for each follower of the cast and of its agents, each counted once"),
        [api.BOX_OFFICE],
        [HUGO, IRIS, JADE, SAWDUST, *wait(3), TURN, TURN, TURN, TURN],
        [HUGO, IRIS, CARLA, ZOE, SAWDUST, *wait(4), TURN],
        [ZOE, CARLA, WAIT, HUGO, add_actor("Yan"), SAWDUST, *wait(4), TURN],
        relies_on=["casting-b", "followers", "hamstrology", "agent-fee"],
    ),
    _build_story(
        "bonuses",
        Phrase("In the turn after the box office, each actor gets 5% of it, and its agent 2%, once"),
        [api.BALANCE, api.BOX_OFFICE],
        [HUGO, IRIS, JADE, CARLA, SAWDUST, *wait(4), TURN, TURN, TURN],
        [ZOE, CARLA, HUGO, add_actor("Yan"), SAWDUST, *wait(5), TURN],
        relies_on=["box-office", "movie-salary", "agent-fee"],
    ),
)
