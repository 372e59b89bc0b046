"""The stories of “Contacts et travail”."""

from collections.abc import Iterator
from functools import partial
from random import Random
from string import ascii_letters

from core.plain.phrases import Phrase
from grader.engine import Story
from grader.specs.rongeurs import api
from grader.specs.rongeurs.characters import ADDING, BASE, FIRST_STORY, TRIO, build_not_found_story
from grader.specs.rongeurs.referee import Ruleset
from grader.specs.rongeurs.steps import LOOK, TURN, WAIT, Look, Reset, Step, add_actor, add_agent, add_lawyer, wait
from grader.specs.rongeurs.stories import Case, build_story
from rongeurs.rules.requests import ContactRequest

AGENTS = Phrase("“Contacts et travail”: “Agents et Acteurs”.")
RATTEDIN = Phrase("“Contacts et travail”: “RattedIn”.")
ELIMINATED = Phrase("“Contacts et travail”: “Lorsqu’un personnage est éliminé”.")
ROUTES = Phrase("“Contacts et travail”: “API”.")


def _draw_names(generator: Random, count: int, initials: str = ascii_letters) -> list[str]:
    """Return names that differ even when their case is ignored."""
    endings = generator.sample([first + last for first in "aeiou" for last in "lmnrstx"], count)
    return [generator.choice(initials) + ending for ending in endings]


def _draw_initials(generator: Random) -> Iterator[list[Step]]:
    """Draw agents who all have the same reputation, so that only their initials count."""
    names = _draw_names(generator, 11)
    yield [*map(add_agent, names[:5]), WAIT, *map(add_actor, names[5:]), WAIT, TURN]


def _draw_contacts(generator: Random) -> Iterator[list[Step]]:
    names = _draw_names(generator, 6)
    steps: list[Step] = []
    for pair in (names[:2], names[2:4], names[4:]):
        steps += [add_agent(pair[0]), generator.choice([add_agent, add_lawyer])(pair[1]), WAIT]
    for _ in range(2):
        steps += [*(ContactRequest(*generator.sample(names, 2)) for _ in range(6)), TURN]
    yield steps


def _draw_game(generator: Random) -> Iterator[list[Step]]:
    """Draw a long game, in which several generations of agents are eliminated."""
    names = _draw_names(generator, 12, "ABCDEFGab")
    steps: list[Step] = []
    for turn in range(1, 15):
        for _ in range(generator.randint(1, 3) if turn < 7 else 0):
            if names:
                steps.append(generator.choice([add_actor, add_agent])(names.pop()))
        steps.append(TURN if turn in (6, 11, 12, 14) else WAIT)
    yield steps


def list_agent_stories(ruleset: Ruleset, *, generated: bool = True) -> list[Story]:
    build = partial(build_story, ruleset, AGENTS)
    return [
        build(
            "offers",
            Phrase("An agent signs every actor who has no agent, and nobody else"),
            [api.AGENT],
            Case([add_agent("Carla"), WAIT, add_actor("Hugo"), add_actor("Iris"), TURN, TURN], names=["Hugo", "Iris"]),
            Case(
                [add_agent("Carla"), WAIT, add_actor("Hugo"), *wait(2), add_actor("Abel"), WAIT, TURN], names=["Abel"]
            ),
            relies_on=[*BASE, "followers"],
        ),
        build(
            "representation",
            Phrase("An agent's “represent” lists its actors; an actor's is empty, as is an agent's “representedBy”"),
            [api.AGENT, api.ACTORS],
            [add_actor("Hugo"), TURN],
            [add_agent("Carla"), TURN, add_actor("Hugo"), add_lawyer("Remi"), TURN, add_actor("Iris"), TURN, TURN],
            [add_agent("Carla"), WAIT, add_agent("Denis"), WAIT, TURN],
            relies_on=["offers"],
        ),
        build(
            "offers-reputation",
            Phrase("An agent only approaches actors with at least its reputation"),
            [api.AGENT],
            Case([add_actor("Hugo"), add_agent("Carla"), TURN, TURN], names=["Hugo"]),
            Case([add_actor("Hugo"), WAIT, add_agent("Carla"), TURN, TURN], names=["Hugo"]),
            relies_on=["offers", "reputation"],
        ),
        build(
            "hamstrology",
            Phrase("An actor takes the agent whose initial is nearest to its own in ASCII, where case counts"),
            [api.AGENT],
            *(
                Case([*map(add_agent, agents), WAIT, *map(add_actor, actors), WAIT, TURN], names=actors)
                for agents, actors in [
                    (["Max", "Carla", "Tom"], ["Abel", "Dora", "Lea", "Mia", "Olga", "Sam", "Zoe"]),
                    (["Abe", "Zed", "max"], ["ana", "Mia", "zoe"]),
                    (["Bz", "Ea"], ["Cz", "Da"]),
                ]
            ),
            Case([add_agent("Gus"), WAIT, add_agent("Zed"), WAIT, add_actor("Hugo"), WAIT, TURN], names=["Hugo"]),
            relies_on=["offers"],
        ),
        build(
            "hamstrology-reputation",
            Phrase("Between agents who have the nearest initial, an actor takes the highest reputation"),
            [api.AGENT],
            *(
                Case(
                    [*(step for name in agents for step in (add_agent(name), WAIT)), add_actor("Bob"), WAIT, TURN],
                    names=["Bob"],
                )
                for agents in [("Ben", "Bea"), ("Dan", "Dora", "Dirk", "Eve"), ("Abe", "Cleo"), ("Cleo", "Abe")]
            ),
            relies_on=["hamstrology", "reputation"],
        ),
        build(
            "one-agent",
            Phrase("An actor takes one of its offers, and keeps that agent"),
            [api.AGENT, api.ACTORS],
            [add_agent("Zoe"), add_agent("Hana"), WAIT, add_actor("Hugo"), add_actor("Yan"), WAIT, TURN, TURN],
            [add_agent("Zoe"), WAIT, add_actor("Hugo"), WAIT, add_agent("Hana"), TURN, TURN],
            [add_agent("Ben"), add_agent("Bea"), WAIT, add_actor("Abel"), add_actor("Bob"), *wait(4), TURN],
            relies_on=["representation", "hamstrology-reputation", "offers-reputation"],
            draw=_draw_initials if generated else None,
        ),
    ]


def list_rattedin_stories(ruleset: Ruleset, *, generated: bool = True) -> list[Story]:
    build = partial(build_story, ruleset, RATTEDIN)
    carla, denis, remi, sam = add_agent("Carla"), add_agent("Denis"), add_lawyer("Remi"), add_lawyer("Sam")
    ask = ContactRequest
    return [
        build(
            "rattedin",
            Phrase("Chinchillas and rats are on RattedIn as they enter, with no contact, and hamsters are not"),
            [api.ON_RATTEDIN, api.RATTEDIN_NAME, api.CONTACTS],
            [add_lawyer("Theo"), WAIT, *TRIO, LOOK, TURN],
            relies_on=BASE,
        ),
        build_not_found_story(
            "rattedin-not-found",
            Phrase("An unknown RattedIn account is 404 CHARACTER_NOT_FOUND"),
            ROUTES,
            api.RATTEDIN,
            "rattedin",
        ),
        build(
            "status",
            Phrase("A lawyer's status is openToWork, and an agent's is N/A"),
            [api.STATUS],
            [*TRIO, TURN, TURN],
            relies_on=BASE,
        ),
        build(
            "contact-request",
            Phrase("A contact request is answered 200, and nothing shows before the next turn"),
            [api.CONTACTS],
            [
                carla,
                remi,
                WAIT,
                denis,
                WAIT,
                ask("Carla", "Remi"),
                ask("Remi", "Carla"),
                ask("Remi", "Denis"),
                LOOK,
                WAIT,
            ],
            relies_on=["rattedin"],
        ),
        build(
            "contact-lawyer",
            Phrase("A lawyer accepts every contact request"),
            [api.CONTACTS],
            Case([carla, sam, WAIT, remi, WAIT, ask("Carla", "Remi"), ask("Sam", "Remi"), TURN], names=["Remi"]),
            Case([remi, sam, WAIT, carla, WAIT, ask("Carla", "Remi"), TURN, ask("Sam", "Remi"), TURN], names=["Remi"]),
            relies_on=["rattedin"],
        ),
        build(
            "contact-mutual",
            Phrase("An accepted request makes each a contact of the other, once and for good"),
            [api.CONTACTS],
            [carla, remi, sam, WAIT, ask("Carla", "Remi"), TURN, TURN, ask("Sam", "Remi"), TURN],
            [remi, sam, WAIT, ask("Sam", "Remi"), ask("Sam", "Remi"), TURN, ask("Remi", "Sam"), TURN],
            [remi, sam, WAIT, ask("Sam", "Remi"), ask("Remi", "Sam"), TURN],
            relies_on=["contact-lawyer"],
        ),
        build(
            "contact-agent",
            Phrase("An agent accepts only those whose reputation is at least its own"),
            [api.CONTACTS],
            [carla, denis, remi, WAIT, ask("Remi", "Carla"), ask("Denis", "Carla"), TURN],
            [carla, WAIT, denis, remi, WAIT, ask("Remi", "Carla"), ask("Denis", "Carla"), TURN],
            [denis, remi, WAIT, carla, WAIT, ask("Remi", "Carla"), ask("Denis", "Carla"), TURN, TURN],
            [denis, WAIT, carla, WAIT, ask("Denis", "Carla"), ask("Carla", "Denis"), TURN, ask("Denis", "Carla"), TURN],
            relies_on=["contact-mutual", "reputation"],
            draw=_draw_contacts if generated else None,
        ),
        build_story(
            ruleset,
            ADDING,
            "own-accounts",
            Phrase("An account belongs to the character of that exact name: an ignored addition opens none"),
            [api.ON_HAMSTAGRAM, api.ON_RATTEDIN],
            [remi, add_actor("Hugo"), WAIT, add_agent("Remi"), add_agent("Hugo"), WAIT, Look("hugo"), Look("remi")],
            relies_on=["hamstagram", "rattedin", "unique-name", "name-case"],
        ),
        build_story(
            ruleset,
            FIRST_STORY,
            "reset-rattedin",
            Phrase("A reset erases the RattedIn accounts, their contacts and the requests that wait"),
            [api.ON_RATTEDIN, api.CONTACTS],
            [
                carla,
                remi,
                sam,
                WAIT,
                ask("Sam", "Remi"),
                WAIT,
                ask("Carla", "Remi"),
                Reset(),
                LOOK,
                carla,
                remi,
                sam,
                TURN,
                TURN,
            ],
            relies_on=["rattedin"],
        ),
    ]


def list_clean_up_stories(ruleset: Ruleset, *, generated: bool = True) -> list[Story]:
    build = partial(build_story, ruleset, ELIMINATED)
    ask = ContactRequest
    return [
        build(
            "elimination-rattedin",
            Phrase("An eliminated character leaves RattedIn and everyone's contacts, and its requests are ignored"),
            [api.IN_PLAY, api.ON_RATTEDIN, api.CONTACTS],
            [
                *(add_lawyer("Remi"), add_agent("Carla"), WAIT, WAIT, WAIT, add_lawyer("Sam"), add_lawyer("Theo")),
                *(add_agent("Denis"), WAIT, ask("Remi", "Sam"), ask("Carla", "Sam"), ask("Denis", "Remi")),
                ask("Theo", "Sam"),
                *wait(6),
                *(ask("Carla", "Theo"), ask("Theo", "Remi"), ask("Denis", "Theo"), TURN),
                *(ask("Remi", "Theo"), ask("Theo", "Carla"), TURN, TURN),
            ],
            relies_on=["elimination", "contact-mutual"],
        ),
        build(
            "elimination-agent",
            Phrase("The actors of an eliminated agent are left without one, and take new offers"),
            [api.IN_PLAY, api.AGENT, api.ACTORS],
            [add_agent("Carla"), *wait(4), add_actor("Hugo"), add_actor("Iris"), *wait(6), TURN, TURN, TURN],
            [add_agent("Gus"), *wait(4), add_agent("Zoe"), WAIT, add_actor("Hugo"), *wait(5), *[TURN] * 4],
            relies_on=["elimination", "one-agent"],
            draw=_draw_game if generated else None,
        ),
    ]
