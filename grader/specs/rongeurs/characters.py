"""The stories of turns and of “Ajouter des personnages et réseaux sociaux”."""

from functools import partial

from core.plain.phrases import Phrase
from grader.engine import Route, Scenario, Story
from grader.specs.rongeurs import api, basics
from grader.specs.rongeurs.referee import Ruleset
from grader.specs.rongeurs.steps import (
    LOOK,
    TURN,
    WAIT,
    Invalid,
    Look,
    Reset,
    Step,
    add_actor,
    add_agent,
    add_lawyer,
    wait,
)
from grader.specs.rongeurs.stories import Case, build_story

FIRST_STORY = Phrase("The course's route tests: POST /turn and POST /reset.")
ADDING = Phrase("“Ajouter des personnages et réseaux sociaux”: “Ajout des personnages” and the examples.")
NETWORKS = Phrase("“Ajouter des personnages et réseaux sociaux”: “Réseaux sociaux”.")
EACH_TURN = Phrase("“Ajouter des personnages et réseaux sociaux”: “Règlements” and “Ordre des événements”.")
ROUTES = Phrase("“Ajouter des personnages et réseaux sociaux”: “API”.")
BASE = ("reset-characters",)
AGEING = (*BASE, "reputation", "money", "followers")
TRIO = (add_actor("Hugo", 40), add_agent("Carla", 30), add_lawyer("Remi", 20))


def build_not_found_story(id: str, title: Phrase, source: Phrase, route: Route, needs: str) -> Story:
    return Story(id, title, source, [Scenario(partial(basics.check_not_found, route, title))], needs=(needs,))


def list_first_stories(ruleset: Ruleset) -> list[Story]:
    build = partial(build_story, ruleset)
    hugo, carla, remi = TRIO
    ageing: list[Step] = [hugo, remi, TURN, carla, TURN, add_lawyer("Sam"), TURN, WAIT, TURN]
    return [
        Story("turn", Phrase("Turns are numbered from 1"), FIRST_STORY, [Scenario(basics.check_turn_count, range(3))]),
        Story(
            "reset",
            Phrase("A reset starts the count of turns again"),
            FIRST_STORY,
            [Scenario(basics.check_turn_reset, range(2))],
            needs=("turn",),
        ),
        build(
            ROUTES,
            "add",
            Phrase("A hamster, a chinchilla or a rat can be added"),
            [],
            [add_actor("Abel", 1), add_agent("Bella", 1), add_lawyer("Cyril", 1_000_000), WAIT],
        ),
        build(
            ADDING,
            "enter",
            Phrase("A character enters the game at the next turn, not before"),
            [api.IN_PLAY],
            [
                add_actor("Bob"),
                LOOK,
                TURN,
                add_agent("Dora"),
                add_lawyer("Emile"),
                add_actor("Fanny"),
                LOOK,
                TURN,
                TURN,
            ],
        ),
        build(
            FIRST_STORY,
            "reset-characters",
            Phrase("A reset erases the characters and frees their names"),
            [api.IN_PLAY],
            [*TRIO, WAIT, Reset(), LOOK, *TRIO, TURN],
            relies_on=["enter"],
        ),
        build(
            ROUTES,
            "profile",
            Phrase("A character shows its name and its type"),
            [api.NAME, api.TYPE],
            [*TRIO, TURN],
            relies_on=BASE,
        ),
        build_not_found_story(
            "not-found", Phrase("An unknown character is 404 CHARACTER_NOT_FOUND"), ROUTES, api.CHARACTER, "enter"
        ),
        build(
            EACH_TURN,
            "reputation",
            Phrase("A character enters with 75 reputation, and loses 6 at each later turn"),
            [api.REPUTATION],
            ageing,
            relies_on=BASE,
        ),
        build(
            EACH_TURN,
            "money",
            Phrase("A character enters with $1,000, and loses $100 at each later turn"),
            [api.BALANCE],
            # The actor and the agent never meet, since he would pay her a fee under the career rules.
            [hugo, remi, TURN, add_lawyer("Sam"), TURN, WAIT, TURN],
            [carla, TURN, TURN],
            relies_on=BASE,
        ),
        build(
            NETWORKS,
            "hamstagram",
            Phrase("Hamsters and chinchillas open a Hamstagram account as they enter, and rats do not"),
            [api.ON_HAMSTAGRAM, api.HAMSTAGRAM_NAME],
            [add_actor("Gaby"), WAIT, *TRIO, LOOK, TURN, TURN],
            relies_on=BASE,
        ),
        build_not_found_story(
            "hamstagram-not-found",
            Phrase("An unknown Hamstagram account is 404 CHARACTER_NOT_FOUND"),
            ROUTES,
            api.HAMSTAGRAM,
            "hamstagram",
        ),
        build(
            EACH_TURN,
            "followers",
            Phrase("An account opens with 10,000 followers, and loses 600 at each later turn"),
            [api.FOLLOWERS],
            ageing,
            relies_on=BASE,
        ),
        build(
            FIRST_STORY,
            "reset-hamstagram",
            Phrase("A reset erases the Hamstagram accounts and the additions that wait"),
            [api.IN_PLAY, api.ON_HAMSTAGRAM],
            [*TRIO, WAIT, add_actor("Iris"), Reset(), LOOK, TURN],
            relies_on=BASE,
            needs=["hamstagram"],  # A server without any account would pass.
        ),
        build(
            ADDING,
            "unique-name",
            Phrase("An addition is ignored if its name is in play, or was added earlier in the same turn"),
            [api.IN_PLAY, api.TYPE],
            [add_actor("Bob"), WAIT, add_actor("Bob"), TURN, add_agent("Bob"), add_lawyer("Remi"), TURN],
            [add_actor("Bob"), add_lawyer("Bob"), add_actor("Iris"), TURN, TURN],
            [add_lawyer("Remi"), add_agent("Remi"), TURN, add_actor("Remi"), TURN],
            Case([add_lawyer("Remi"), WAIT, add_lawyer("Remi"), TURN], [api.BALANCE]),
            extra_routes=[api.HAMSTAGRAM],
            relies_on=[*BASE, "profile", "money"],
        ),
        build(
            ADDING,
            "name-case",
            Phrase("Names that differ by their case are different names"),
            [api.IN_PLAY],
            [add_actor("Bob"), WAIT, Look("bob"), add_lawyer("bob"), add_actor("BOB"), TURN],
            [add_actor("Iris"), add_actor("iris"), add_lawyer("Iri"), TURN, Look("IRIS")],
            extra_routes=[api.HAMSTAGRAM],
            relies_on=BASE,
        ),
    ]


def list_elimination_stories(ruleset: Ruleset) -> list[Story]:
    build = partial(build_story, ruleset)
    return [
        build(
            EACH_TURN,
            "elimination",
            Phrase("A character is eliminated under 15 reputation, under 1,000 followers or at $0"),
            [api.IN_PLAY],
            [add_actor("Hugo"), add_actor("Iris"), add_lawyer("Remi"), WAIT, add_agent("Carla"), *wait(8), *[TURN] * 4],
            relies_on=AGEING,
        ),
        build(
            ADDING,
            "ignored-addition",
            Phrase("An addition that was ignored does not enter once its name is free"),
            [api.IN_PLAY],
            [add_lawyer("Remi"), WAIT, add_lawyer("Remi"), *wait(9), TURN, TURN, TURN, add_agent("Remi"), TURN],
            relies_on=["elimination", "unique-name"],
        ),
        build(
            EACH_TURN,
            "elimination-hamstagram",
            Phrase("An eliminated character loses its Hamstagram account"),
            [api.IN_PLAY, api.ON_HAMSTAGRAM],
            [add_actor("Hugo"), WAIT, add_agent("Carla"), *wait(8), *[TURN] * 4],
            relies_on=["elimination", "hamstagram"],
        ),
    ]


def list_refusal_stories(ruleset: Ruleset) -> list[Story]:
    def refuse_type(name: str, type: str) -> Invalid:
        return Invalid(api.ADD_CHARACTER, {"name": name, "type": type, "salary": 10}, "INVALID_TYPE", "Invalid type.")

    def refuse_salary(name: str, type: str, salary: int) -> Invalid:
        body = {"name": name, "type": type, "salary": salary}
        return Invalid(api.ADD_CHARACTER, body, "INVALID_SALARY", "Salary must be > 0.")

    build = partial(build_story, ruleset, ROUTES)
    return [
        build(
            "invalid-salary",
            Phrase("A salary of 0 or less is 400 INVALID_SALARY, and adds nobody"),
            [api.IN_PLAY],
            [
                *(refuse_salary("Hugo", "hamster", 0), refuse_salary("Iris", "hamster", -1)),
                *(refuse_salary("Carla", "chinchilla", 0), refuse_salary("Remi", "rat", -500)),
                *(add_lawyer("Iris"), TURN),
            ],
            relies_on=BASE,
        ),
        build(
            "invalid-type",
            Phrase("An unknown type is 400 INVALID_TYPE, and adds nobody"),
            [api.IN_PLAY],
            [
                *(refuse_type("Rex", "dog"), refuse_type("Hugo", "hamsters"), refuse_type("Remi", "ra")),
                *(refuse_type("Iris", ""), add_lawyer("Rex"), TURN),
                Invalid(api.ADD_CHARACTER, {"name": "Sam", "salary": 10}, "INVALID_TYPE", "", is_specified=False),
            ],
            relies_on=BASE,
        ),
    ]
