"""The whole Rongeurs course: the classic stories, then fees, movies, actions and lawsuits. Each is worth one point."""

from dataclasses import replace
from functools import partial

from core.plain.phrases import Phrase
from grader.engine import Spec
from grader.specs.rongeurs import WARNING, api, characters, contacts
from grader.specs.rongeurs.steps import LOOK, TURN, WAIT, Invalid, Reset, Step, add_agent, wait
from grader.specs.rongeurs.stories import Case, build_story
from grader.specs.rongeurs_career import actions, lawsuits, movies
from grader.specs.rongeurs_career.cast import (
    API_RULES,
    CAREER,
    CARLA,
    HUGO,
    IRIS,
    REMI,
    SAM,
    SAWDUST,
    TURN_RULES,
    VIC,
    WHEEL,
)
from grader.specs.rongeurs_career.games import draw_careers
from rongeurs.rules.requests import Action, ContactRequest

_build_story = partial(build_story, CAREER)
_RUMOUR = Action("Remi", "FR", "Vic")
_RUMOUR_TURN: list[Step] = [_RUMOUR, WAIT]

_AGENT_FEE = _build_story(
    TURN_RULES,
    "agent-fee",
    Phrase("From the turn after it signs, an actor pays its agent's salary each turn, before its own $100"),
    [api.BALANCE],
    [HUGO, IRIS, CARLA, TURN, TURN, TURN],
    [HUGO, add_agent("Carla", 450), WAIT, TURN, TURN],
    [HUGO, add_agent("Carla", 5000), WAIT, TURN],
    relies_on=["elimination", "offers-reputation"],
)
_THRESHOLDS = _build_story(
    TURN_RULES,
    "thresholds",
    Phrase("Eliminations follow the turn's actions: under 15 reputation, under 1,000 followers or at $0"),
    [api.IN_PLAY],
    # Vic stays at 15 reputation and goes at 14; Hugo stays at 1,020 followers and goes at 900.
    Case([REMI, VIC, WAIT, *_RUMOUR_TURN * 3, WAIT, TURN, TURN], names=["Vic"]),
    Case([REMI, VIC, WAIT, *_RUMOUR_TURN * 2, Action("Vic", "RS"), WAIT, WAIT, TURN, TURN], names=["Vic"]),
    Case([HUGO, REMI, WAIT, Action("Remi", "PL", "Hugo"), *wait(3), TURN, TURN], names=["Hugo"]),
    Case([HUGO, REMI, *wait(5), Action("Remi", "PL", "Hugo"), WAIT, TURN, TURN], names=["Hugo"]),
    [CARLA, REMI, WAIT, Action("Remi", "PL", "Carla"), WAIT, Action("Remi", "PL", "Carla"), TURN],
    [HUGO, IRIS, add_agent("Carla", 900), WAIT, Action("Hugo", "RS"), TURN],
    relies_on=["agent-fee", "reality-show", "complaint"],
)
_CLEAN_UP = _build_story(
    TURN_RULES,
    "elimination-career",
    Phrase("An eliminated character leaves its agent, its movies and its lawsuits, and its name starts afresh"),
    [api.IN_PLAY, api.ACTORS, api.CANDIDATES, api.FILED],
    [HUGO, add_agent("Carla", 900), SAWDUST, WAIT, TURN],
    [
        HUGO,
        REMI,
        WAIT,
        Action("Remi", "PL", "Hugo"),
        Action("Hugo", "FR", "Remi"),
        WAIT,
        Action("Remi", "PL", "Hugo"),
        HUGO,
        SAWDUST,
        TURN,
        Action("Hugo", "PL", "Remi"),
        TURN,
    ],
    # The fourth rumour eliminates Vic. The new Vic has no history, so its first rumour costs 5 and not 15.
    [REMI, VIC, WAIT, *_RUMOUR_TURN * 3, _RUMOUR, VIC, TURN, _RUMOUR, TURN],
    [HUGO, IRIS, add_agent("Carla", 400), SAWDUST, WAIT, WAIT, TURN, TURN],
    Case(
        [
            CARLA,
            REMI,
            SAM,
            WAIT,
            ContactRequest("Carla", "Remi"),
            Action("Carla", "FR", "Sam"),
            WAIT,
            Action("Carla", "FR", "Sam"),
            Action("Sam", "PL", "Carla"),
            WAIT,
            Action("Sam", "PL", "Carla"),
            TURN,
        ],
        [api.FILED, api.STATUS],
    ),
    relies_on=["thresholds", "unique-name", "representation", "unavailable-actor", "busy"],
)
_RESET = _build_story(
    API_RULES,
    "reset-career",
    Phrase("A reset erases the movies, the lawsuits and the actions, those that wait included"),
    [api.TITLES, api.FILED, api.REPUTATION],
    [
        REMI,
        VIC,
        SAWDUST,
        WAIT,
        _RUMOUR,
        WAIT,
        WHEEL,
        _RUMOUR,
        Reset(),
        LOOK,
        REMI,
        VIC,
        Action("Remi", "RS"),
        TURN,
        SAWDUST,
        _RUMOUR,
        TURN,
    ],
    relies_on=["movie-enter", "lawsuit"],
)
_RULES = (
    *characters.list_first_stories(CAREER),
    *characters.list_elimination_stories(CAREER),
    *contacts.list_agent_stories(CAREER, generated=False),
    *contacts.list_rattedin_stories(CAREER, generated=False),
    _AGENT_FEE,
    *movies.STORIES,
    *actions.STORIES,
    *lawsuits.STORIES,
    _THRESHOLDS,
    # Fees keep an agent solvent, so here it is eliminated for its reputation, which “thresholds” judges.
    *(
        replace(story, relies_on=(*story.relies_on, "thresholds")) if story.id == "elimination-agent" else story
        for story in contacts.list_clean_up_stories(CAREER, generated=False)
    ),
    _CLEAN_UP,
    _RESET,
)
_WHOLE_GAME = _build_story(
    TURN_RULES,
    "whole-game",
    Phrase("All the rules hold together, in the order of a turn's steps"),
    api.CAREER_FIELDS,
    needs=[story.id for story in _RULES if not story.id.endswith(("not-found", "request")) and story.id != "add"],
    draw=draw_careers,
)


def _refuse_movie(error: str, description: str, **body: object) -> Invalid:
    return Invalid(api.ADD_MOVIE, body, error, description)


def _refuse_action(error: str, description: str, sender: str, code: str, target: str) -> Invalid:
    return Invalid(api.ADD_ACTION, {"from": sender, "to": target, "actionCode": code}, error, description)


_bad_type = partial(_refuse_movie, "INVALID_MOVIE_TYPE", "The movie type is invalid.")
_bad_title = partial(_refuse_movie, "INVALID_TITLE", "Invalid title.")
_bad_code = partial(_refuse_action, "INVALID_ACTION_CODE", "The action code is invalid.")
_bad_name = partial(_refuse_action, "INVALID_NAME", "Invalid name.")
_REFUSALS = (
    _build_story(
        API_RULES,
        "invalid-movie",
        Phrase(
            "A wrong type is 400 INVALID_MOVIE_TYPE, else a blank title is 400 INVALID_TITLE; neither leaves a trace"
        ),
        [api.TITLES],
        [
            _bad_type(title="Wheel", type="C"),
            _bad_type(title="Wheel", type="AB"),
            _bad_type(title="Wheel", type=""),
            _bad_type(title="", type="C"),
            _bad_title(title="", type="A"),
            _bad_title(type="B"),
            SAWDUST,
            TURN,
        ],
        relies_on=["movie-enter"],
    ),
    _build_story(
        API_RULES,
        "invalid-action",
        Phrase(
            "A wrong code is 400 INVALID_ACTION_CODE, else a wrong name is 400 INVALID_NAME; neither leaves a trace"
        ),
        [api.REPUTATION],
        [
            REMI,
            VIC,
            WAIT,
            _bad_code("Remi", "XX", "Vic"),
            _bad_code("Remi", "", "Vic"),
            _bad_code("", "XX", "Vic"),
            _bad_name("", "FR", "Vic"),
            _bad_name("Remi", "FR", "a/b"),
            _RUMOUR,
            TURN,
        ],
        relies_on=["false-rumour"],
    ),
)
SPEC = Spec("rongeurs-career", (*_RULES, _WHOLE_GAME, *characters.list_refusal_stories(CAREER), *_REFUSALS), WARNING)
