"""The `classic` rules."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from rongeurs.rules.hamstrology import draw
from rongeurs.rules.reference.readings import Dispute, OffersTime, Reading, Topic
from rongeurs.rules.requests import Addition, ContactRequest, Request

View = dict[str, Any]  # This is an object as the API shows it.


@dataclass(eq=False)
class Character:
    name: str
    type: str
    salary: int
    followers: int = 10_000  # A rat is not on Hamstagram, so its figure is never shown or tested.
    reputation: int = 75
    balance: Fraction = Fraction(1000)
    agent: "Character | None" = None
    lawyer: "Character | None" = None
    contacts: "list[Character]" = field(default_factory=list)
    back_on_turn: int = 0
    short_on_turn: int = 0
    is_promoted: bool = False
    rumours: int = 0
    has_gossiped: bool = False
    was_dropped: bool = False

    @property
    def is_doomed(self) -> bool:
        return self.reputation < 15 or self.balance <= 0 or (self.type != "rat" and self.followers < 1000)


class ClassicGame:
    def __init__(self, seed: int = 0, reading: Reading | None = None) -> None:
        self.seed = seed
        self.reading = reading or Reading()
        self.turn = 0
        self.characters: list[Character] = []
        self.queue: list[Request] = []
        self.disputes: list[Dispute] = []
        self.open_choices: dict[str, list[Character]] = {}  # These actors could have taken any of these agents.
        self.eliminated_names: set[str] = set()
        self._doomed_last_turn: list[Character] = []

    def post(self, request: Request) -> None:
        self.queue.append(request)

    def play_turn(self) -> None:
        self.turn += 1
        self.open_choices = {}
        self._doomed_last_turn = [character for character in self.characters if character.is_doomed]
        for step in self._list_steps():
            step()

    def get_character(self, name: str | None) -> Character | None:
        return next((character for character in self.characters if character.name == name), None)

    def is_available(self, character: Character) -> bool:
        return True

    def choose_agent(self, actor_name: str, agent_name: object) -> None:
        """Settle one of this turn's open choices otherwise. An agent that is not among them changes nothing."""
        if actor := self.get_character(actor_name):
            for offer in self.open_choices.get(actor_name, ()):
                agent = offer if offer in self.characters else None
                if (agent.name if agent else None) == (agent_name or None):
                    actor.agent = agent

    def make_offers(self) -> None:
        agents = [agent for agent in self._list("chinchilla") if self.is_available(agent)]
        for actor in self._list("hamster"):
            offers = [agent for agent in agents if actor.reputation >= agent.reputation]
            if offers and not actor.agent:
                self._sign(actor, offers)

    def show_character(self, character: Character) -> View:
        return {
            "name": character.name,
            "type": character.type,
            "reputationScore": character.reputation,
            "bankBalance": int(character.balance) if character.balance.denominator == 1 else float(character.balance),
        }

    def show_hamstagram(self, character: Character) -> View | None:
        if character.type == "rat":
            return None
        return {
            "username": character.name,
            "nbFollowers": character.followers,
            "represent": [actor.name for actor in self.characters if actor.agent is character],
            "representedBy": character.agent.name if character.agent else "",
        }

    def show_rattedin(self, character: Character) -> View | None:
        if character.type == "hamster":
            return None
        status = "N/A" if character.type != "rat" else "busy" if self._list_clients(character) else "openToWork"
        return {"username": character.name, "status": status, "contacts": self._list_names(character.contacts)}

    def show_state(self) -> dict[str, list[View]]:
        """Return all that the API shows."""
        return {
            "characters": [self.show_character(character) for character in self.characters],
            "hamstagram": [view for character in self.characters if (view := self.show_hamstagram(character))],
            "rattedin": [view for character in self.characters if (view := self.show_rattedin(character))],
        }

    def _list_steps(self) -> list[Callable[[], None]]:
        endings = {
            OffersTime.LAST: [self._eliminate, self._run_queue, self.make_offers],
            OffersTime.BEFORE_ARRIVALS: [self._eliminate, self.make_offers, self._run_queue],
            OffersTime.BEFORE_ELIMINATIONS: [self.make_offers, self._eliminate, self._run_queue],
            OffersTime.BETWEEN_ARRIVALS_AND_ELIMINATIONS: [self._run_queue, self.make_offers, self._eliminate],
        }
        return [self._pay_upkeep, self._lose_followers, *endings[self.reading.offers]]

    def _list(self, type: str) -> list[Character]:
        return [character for character in self.characters if character.type == type]

    def _list_clients(self, lawyer: Character) -> list[Character]:
        return [character for character in self.characters if character.lawyer is lawyer]

    def _list_names(self, some: Collection[Character]) -> list[str]:
        return [character.name for character in self.characters if character in some]

    def _record_dispute(self, topic: Topic, characters: Iterable[Character] = ()) -> None:
        self.disputes.append(Dispute(topic, self.turn, frozenset(character.name for character in characters)))

    def _charge(self, character: Character, amount: int) -> Fraction:
        """Take the amount, or what the character has of it, and return what was taken."""
        paid = min(Fraction(amount), character.balance)
        character.balance -= paid
        if paid < amount:
            character.short_on_turn = self.turn
        return paid

    def _pay_upkeep(self) -> None:
        for character in self.characters:
            self._charge(character, 100)
            character.reputation -= 6

    def _lose_followers(self) -> None:
        for character in self.characters:
            character.followers -= 600

    def _eliminate(self) -> None:
        doomed_now = [character for character in self.characters if character.is_doomed]
        for character in self._doomed_last_turn if self.reading.eliminates_next_turn else doomed_now:
            self._remove(character)

    def _remove(self, character: Character) -> None:
        self.characters.remove(character)
        self.eliminated_names.add(character.name)
        self._cut_contacts(character)
        self._drop_clients(character)
        self.queue = [each for each in self.queue if not (isinstance(each, ContactRequest) and character.name in each)]

    def _cut_contacts(self, character: Character) -> None:
        for contact in character.contacts:
            contact.contacts.remove(character)
        character.contacts = []

    def _drop_clients(self, former: Character) -> None:
        for character in self.characters:
            character.agent = None if character.agent is former else character.agent
            character.lawyer = None if character.lawyer is former else character.lawyer

    def _run_queue(self) -> None:
        for request in self.queue:
            self._run_request(request)
        self.queue = []

    def _run_request(self, request: Request) -> None:
        if isinstance(request, Addition) and not self.get_character(request.name):
            self._admit(Character(*request))
        elif isinstance(request, ContactRequest):
            sender, receiver = map(self.get_character, request)
            if sender and receiver:
                self._connect(sender, receiver)

    def _admit(self, character: Character) -> None:
        self.characters.append(character)
        if character.name in self.eliminated_names:
            self._record_dispute(Topic.REUSED_NAME, [character])

    def _connect(self, sender: Character, receiver: Character) -> None:
        if sender is receiver or "hamster" in (sender.type, receiver.type) or receiver in sender.contacts:
            return
        if receiver.type == "rat" or sender.reputation >= receiver.reputation:
            sender.contacts.append(receiver)
            receiver.contacts.append(sender)

    def _sign(self, actor: Character, offers: list[Character]) -> None:
        distances = {agent: abs(ord(agent.name[0]) - ord(actor.name[0])) for agent in offers}
        nearest = [agent for agent in offers if distances[agent] == min(distances.values())]
        tied = sorted(_keep_most_reputable(nearest), key=lambda agent: agent.name[0])
        actor.agent = tied[draw(self.seed, self.turn, actor.name, len(tied))]
        # The specification compares reputations only between agents who have the same initial.
        choices = [
            agent
            for agent in nearest
            if agent in _keep_most_reputable([rival for rival in nearest if rival.name[0] == agent.name[0]])
        ]
        if len(choices) > 1:
            self.open_choices[actor.name] = choices


def _keep_most_reputable(agents: list[Character]) -> list[Character]:
    return [agent for agent in agents if agent.reputation == max(rival.reputation for rival in agents)]
