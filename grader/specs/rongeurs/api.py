"""The routes of a Rongeurs server, and the fields of their answers that stories judge."""

from dataclasses import dataclass
from typing import Any

from grader.engine import Route
from rongeurs.rules.reference import CareerGame, ClassicGame, View
from rongeurs.rules.requests import Action, Addition, ContactRequest, Request

PLAY_TURN = Route("POST", "/turn", "turn")
RESET = Route("POST", "/reset", "reset")
ADD_CHARACTER = Route("POST", "/characters", "add")
CHARACTER = Route("GET", "/characters/{name}", "enter")
HAMSTAGRAM = Route("GET", "/hamstagram/{name}", "hamstagram")
RATTEDIN = Route("GET", "/rattedin/{name}", "rattedin")
ASK_CONTACT = Route("POST", "/rattedin/{name}/request", "contact-request")
ADD_MOVIE = Route("POST", "/movies", "movie-request")
MOVIES = Route("GET", "/movies", "movie-enter")
ADD_ACTION = Route("POST", "/actions", "action-request")
LAWSUITS = Route("GET", "/lawsuits", "lawsuit")
PROFILE_ROUTES = (CHARACTER, HAMSTAGRAM, RATTEDIN)
LIST_ROUTES = (MOVIES, LAWSUITS)
MISSING = "(missing)"


@dataclass(frozen=True)
class Field:
    """A field of a route's answer. One without a `name` stands for whether a profile exists, or what a list holds.

    Once the `stories` about this field have passed, any later scenario that reads the route checks the field too.
    """

    route: Route
    name: str | None
    stories: tuple[str, ...]


IN_PLAY = Field(CHARACTER, None, ("enter",))
NAME = Field(CHARACTER, "name", ("profile",))
TYPE = Field(CHARACTER, "type", ("profile",))
REPUTATION = Field(CHARACTER, "reputationScore", ("reputation",))
BALANCE = Field(CHARACTER, "bankBalance", ("money", "agent-fee"))
LAWSUIT_COUNT = Field(CHARACTER, "nbLawsuits", ("lawsuit-count",))
ON_HAMSTAGRAM = Field(HAMSTAGRAM, None, ("hamstagram", "elimination-hamstagram"))
HAMSTAGRAM_NAME = Field(HAMSTAGRAM, "username", ("hamstagram",))
FOLLOWERS = Field(HAMSTAGRAM, "nbFollowers", ("followers",))
_SIGNING = ("offers", "offers-reputation", "one-agent", "hamstrology", "hamstrology-reputation", "elimination-agent")
AGENT = Field(HAMSTAGRAM, "representedBy", (*_SIGNING, "representation", "unavailable-agent"))
ACTORS = Field(HAMSTAGRAM, "represent", AGENT.stories)
ON_RATTEDIN = Field(RATTEDIN, None, ("rattedin", "elimination-rattedin"))
RATTEDIN_NAME = Field(RATTEDIN, "username", ("rattedin",))
STATUS = Field(RATTEDIN, "status", ("status", "busy"))
CONTACTS = Field(RATTEDIN, "contacts", ("contact-lawyer", "contact-mutual", "contact-agent", "elimination-rattedin"))
TITLES = Field(MOVIES, None, ("movie-enter", "movie-unique"))
CANDIDATES = Field(MOVIES, "potentialCasting", ("auditions", "casting", "two-movies", "unavailable-actor"))
CASTING = Field(MOVIES, "casting", ("casting", "casting-a", "casting-b", "two-movies", "unavailable-actor"))
BOX_OFFICE = Field(MOVIES, "boxOffice", ("box-office", "promotion"))
FILED = Field(LAWSUITS, None, ("lawsuit", "settlement"))
LAWYER = Field(LAWSUITS, "lawyerName", ("hiring", "lawyer-choice", "lawyer-clients"))
CLASSIC_FIELDS = (
    *(IN_PLAY, NAME, TYPE, REPUTATION, BALANCE),
    *(ON_HAMSTAGRAM, HAMSTAGRAM_NAME, FOLLOWERS, AGENT, ACTORS),
    *(ON_RATTEDIN, RATTEDIN_NAME, STATUS, CONTACTS),
)
CAREER_FIELDS = (*CLASSIC_FIELDS, LAWSUIT_COUNT, TITLES, CANDIDATES, CASTING, BOX_OFFICE, FILED, LAWYER)
# These keys tell the items of a list apart. The first one names an item in a report.
LIST_KEYS = {MOVIES: ("title", "type"), LAWSUITS: ("characterName", "actionCode", "turnNumber")}


def build_call(request: Request) -> tuple[Route, tuple[str, ...], dict[str, Any]]:
    """Return the route, the path's arguments and the body that queue this request."""
    if isinstance(request, Addition):
        return ADD_CHARACTER, (), request._asdict()
    if isinstance(request, ContactRequest):
        return ASK_CONTACT, (request.receiver,), {"username": request.sender}
    if isinstance(request, Action):
        return ADD_ACTION, (), {"from": request.sender, "to": request.target, "actionCode": request.code}
    return ADD_MOVIE, (), request._asdict()


def get_profile(game: ClassicGame, route: Route, name: str) -> View | None:
    character = game.get_character(name)
    show = {CHARACTER: game.show_character, HAMSTAGRAM: game.show_hamstagram, RATTEDIN: game.show_rattedin}[route]
    return show(character) if character else None


def get_list(game: ClassicGame, route: Route) -> list[View]:
    if not isinstance(game, CareerGame):
        return []
    return game.show_movies() if route == MOVIES else game.show_lawsuits()


def is_same(expected: object, got: object) -> bool:
    """Compare a field's values: lists of names in any order, and money to the cent."""
    if isinstance(expected, list):
        return isinstance(got, list) and sorted(expected) == sorted(got, key=str)
    if isinstance(expected, int | float):
        is_number = isinstance(got, int | float) and not isinstance(got, bool)
        return is_number and expected - 0.005 < got < expected + 0.005  # type: ignore[operator]
    return expected == got
