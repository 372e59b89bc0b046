"""Two worlds with a past, played through the services."""

from collections.abc import Sequence

from core.accounts.callers import OPERATOR
from core.db.transactions import write_transaction
from core.plain.errors import Conflict
from rongeurs.rules.characters import ACTOR, AGENT, LAWYER
from rongeurs.rules.requests import Action, Addition, ContactRequest, Proposal, Request
from rongeurs.rules.worlds import Ruleset
from rongeurs.services import queue, turns, worlds

# A script lists what is queued before each turn. The last entry is left waiting.
Script = Sequence[Sequence[Request]]

_OPENING: list[Request] = [
    Addition("Alice", AGENT, 40),
    Addition("Marcel", AGENT, 25),
    Addition("Biscotte", ACTOR, 300),
    Addition("Caramel", ACTOR, 450),
    Addition("Noisette", ACTOR, 120),
    Addition("Praline", ACTOR, 800),
    Addition("Charlie", LAWYER, 60),
    Addition("Ratatouf", LAWYER, 90),
    ContactRequest("Alice", "Charlie"),
    ContactRequest("Ratatouf", "Marcel"),
    ContactRequest("Charlie", "Ratatouf"),
]
_SECOND_WAVE: list[Request] = [
    Addition("Fleur", AGENT, 30),
    Addition("Gaston", ACTOR, 200),
    Addition("Éclair", ACTOR, 650),
    Addition("Hercule", ACTOR, 90),
    Addition("Odette", LAWYER, 50),
    ContactRequest("Charlie", "Fleur"),
    ContactRequest("Fleur", "Odette"),
    ContactRequest("Odette", "Alice"),
]
_THIRD_WAVE: list[Request] = [
    Addition("Tonka", AGENT, 35),
    Addition("Sésame", ACTOR, 150),
    Addition("Vanille", ACTOR, 500),
    Addition("Ulysse", ACTOR, 260),
    Addition("Zélie", LAWYER, 70),
    ContactRequest("Zélie", "Tonka"),
    ContactRequest("Zélie", "Fleur"),
]
_WAITING: list[Request] = [Addition("Juliette", ACTOR, 350), ContactRequest("Tonka", "Odette")]

_CLASSIC: Script = [
    _OPENING,
    [ContactRequest("Marcel", "Alice")],
    _SECOND_WAVE,
    [Addition("Alice", LAWYER, 10), ContactRequest("Gaston", "Fleur")],
    [Addition("Kiwi", ACTOR, 180), Addition("Léon", AGENT, 45)],
    [ContactRequest("Léon", "Odette")],
    [],
    _THIRD_WAVE,
    [ContactRequest("Odette", "Tonka")],
    [Addition("Dune", ACTOR, 400), Addition("Basile", LAWYER, 80), ContactRequest("Basile", "Léon")],
    [ContactRequest("Zélie", "Charlie")],
    [Addition("Myrtille", ACTOR, 220)],
    _WAITING,
]
_CAREER: Script = [
    [*_OPENING, Proposal("Wheel of Fortune Cookies", "A")],
    [Action("Noisette", "PO"), Action("Praline", "FR", "Caramel")],
    [*_SECOND_WAVE, Proposal("Sawdust", "B")],
    [Action("Caramel", "RS"), Proposal("The Long Burrow", "A"), Proposal("Cheeks", "B")],
    [*_THIRD_WAVE, Action("Gaston", "SC", "Praline"), Proposal("Cheeks", "B")],
    [Proposal("A Fistful of Seeds", "A"), Action("Vanille", "PO")],
    [Action("Éclair", "PL", "Marcel"), Proposal("Midnight in the Cage", "B")],
    [Action("Ulysse", "FR", "Biscotte"), Action("Praline", "PO"), Proposal("Whiskers", "A")],
    [*_WAITING, Action("Tonka", "RS")],
]


def fill() -> str:
    _play_script("demo", Ruleset.CLASSIC, _CLASSIC)
    _play_script("demo-career", Ruleset.CAREER, _CAREER)
    return "the worlds “demo” and “demo-career”"


def _play_script(slug: str, ruleset: Ruleset, script: Script) -> None:
    with write_transaction():
        try:
            worlds.create(caller=OPERATOR, slug=slug, ruleset=ruleset, seed=1)
        except Conflict:
            return  # The world exists, and somebody may have played in it.
        for played, requests in enumerate(script):
            if played:
                turns.play(slug=slug)
            queue.append(slug=slug, requests=requests)
