"""The `career` rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from rongeurs.rules.reference.classic import Character, ClassicGame, View
from rongeurs.rules.reference.readings import MoviesTime, Reading, Topic
from rongeurs.rules.requests import Action, Proposal, Request


@dataclass(eq=False)
class Movie:
    title: str
    type: str
    entered_on_turn: int
    stage: str = "new"
    candidates: list[Character] = field(default_factory=list)
    cast: list[Character] = field(default_factory=list)
    box_office: int = 0


class Lawsuit(NamedTuple):
    turn: int
    defendant: Character
    code: str


class CareerGame(ClassicGame):
    def __init__(self, seed: int = 0, reading: Reading | None = None) -> None:
        super().__init__(seed, reading)
        self.movies: list[Movie] = []
        self.actions: list[Action] = []
        self.lawsuits: list[Lawsuit] = []
        self._repeated_title_on_turn = 0

    def post(self, request: Request) -> None:
        if not isinstance(request, Action):
            super().post(request)
        elif not any(
            request.sender == kept.sender or (request.target is not None and request.target == kept.target)
            for kept in self.actions
        ):
            self.actions.append(request)

    def is_available(self, character: Character) -> bool:
        return self.turn >= character.back_on_turn and not self._list_lawsuits(character)

    def show_character(self, character: Character) -> View:
        return super().show_character(character) | {"nbLawsuits": len(self._list_lawsuits(character))}

    def show_movies(self) -> list[View]:
        return [
            {
                "title": movie.title,
                "type": movie.type,
                "potentialCasting": self._list_names(movie.candidates),
                "casting": self._list_names(movie.cast) if movie.stage == "filming" else [],
                "boxOffice": movie.box_office,
            }
            for movie in self.movies
        ]

    def show_lawsuits(self) -> list[View]:
        return [
            {
                "turnNumber": turn,
                "characterName": defendant.name,
                "actionCode": code,
                "lawyerName": defendant.lawyer.name if defendant.lawyer else None,
            }
            for turn, defendant, code in self.lawsuits
        ]

    def show_state(self) -> dict[str, list[View]]:
        return super().show_state() | {"movies": self.show_movies(), "lawsuits": self.show_lawsuits()}

    def _list_steps(self) -> list[Callable[[], None]]:
        steps = [
            self._lose_followers,
            self._pay_fees,
            self._pay_upkeep,
            self._settle_lawsuits,
            self._hire_lawyers,
            self._run_actions,
            self._eliminate,
            self._run_queue,
            self.make_offers,
        ]
        step_before_movies = {
            MoviesTime.EARLY: self._lose_followers,
            MoviesTime.AFTER_ACTIONS: self._run_actions,
            MoviesTime.AFTER_ELIMINATIONS: self._eliminate,
            MoviesTime.AFTER_ARRIVALS: self._run_queue,
            MoviesTime.LAST: self.make_offers,
        }[self.reading.movies]
        steps.insert(steps.index(step_before_movies) + 1, self._advance_movies)
        return steps

    def _list_lawsuits(self, character: Character) -> list[Lawsuit]:
        return [lawsuit for lawsuit in self.lawsuits if lawsuit.defendant is character]

    def _admit(self, character: Character) -> None:
        self.characters.append(character)  # These rules leave no doubt about a reused name.

    def _run_request(self, request: Request) -> None:
        if not isinstance(request, Proposal):
            super()._run_request(request)
        elif any(movie.title == request.title for movie in self.movies):
            self._repeated_title_on_turn = self.turn
        elif all(movie.entered_on_turn < self.turn for movie in self.movies):
            self.movies.append(Movie(request.title, request.type, self.turn))
            if self._repeated_title_on_turn == self.turn:
                self._record_dispute(Topic.REPEATED_TITLE)

    def _advance_movies(self) -> None:
        for movie in self.movies:
            if movie.entered_on_turn == self.turn:
                continue
            if movie.stage == "new" or (movie.stage == "auditions" and len(movie.candidates) < 2):
                self._hold_auditions(movie)
            elif movie.stage == "auditions":
                self._choose_cast(movie)
            elif movie.stage == "filming":
                for actor in movie.cast:
                    self._credit(actor, Fraction(actor.salary))
                movie.stage = "showing"
            elif movie.stage == "showing":
                self._count_box_office(movie)
            elif movie.stage == "counted":
                self._pay_bonuses(movie)

    def _hold_auditions(self, movie: Movie) -> None:
        filming = [actor for other in self.movies if other.stage == "filming" for actor in other.cast]
        movie.candidates = [
            actor for actor in self._list("hamster") if self.is_available(actor) and actor not in filming
        ]
        movie.stage = "auditions"
        if any(actor.was_dropped for actor in movie.candidates):
            self._record_dispute(Topic.DROPPED_ACTOR)

    def _choose_cast(self, movie: Movie) -> None:
        def rank(actor: Character) -> Fraction:
            return -Fraction(actor.followers, actor.salary) if movie.type == "A" else Fraction(actor.salary)

        ranked = sorted(movie.candidates, key=rank)
        if len(ranked) > 2 and rank(ranked[1]) == rank(ranked[2]):
            self._record_dispute(Topic.CASTING_TIE)
        movie.cast, movie.candidates, movie.stage = ranked[:2], [], "filming"
        for other in self.movies:
            other.candidates = [actor for actor in other.candidates if actor not in movie.cast]

    def _count_box_office(self, movie: Movie) -> None:
        team = {*movie.cast, *(actor.agent for actor in movie.cast if actor.agent)}
        if any(member.is_promoted and member.type == "chinchilla" for member in team):
            self._record_dispute(Topic.AGENT_PROMOTION)
        movie.box_office, movie.stage = 500_000 + 10 * sum(member.followers for member in team), "counted"
        for member in team:
            movie.box_office *= 2 if member.is_promoted else 1
            member.is_promoted = False

    def _pay_bonuses(self, movie: Movie) -> None:
        for actor in movie.cast if self.reading.pays_bonuses else ():
            self._credit(actor, Fraction(movie.box_office * 5, 100))
            if actor.agent:
                self._credit(actor.agent, Fraction(movie.box_office * 2, 100))
        movie.stage = "done"

    def _credit(self, character: Character, amount: Fraction) -> None:
        character.balance += amount
        if character.short_on_turn == self.turn:
            self._record_dispute(Topic.DEBT, [character])

    def _pay_fees(self) -> None:
        fees = [(client, client.agent) for client in self.characters]
        fees += [(client, client.lawyer) for client in self.characters]
        for client, payee in fees:
            if payee:
                paid = self._charge(client, payee.salary)
                self._credit(payee, paid)
                if paid < payee.salary:
                    self._record_dispute(Topic.DEBT, [payee])

    def _settle_lawsuits(self) -> None:
        for client in self.characters:
            if client.lawyer:
                self.lawsuits.remove(self._list_lawsuits(client)[0])
                client.lawyer = client.lawyer if self._list_lawsuits(client) else None

    def _hire_lawyers(self) -> None:
        hired: list[Character] = []
        for client in sorted(self.characters, key=lambda character: character.balance):
            network = client.agent if client.type == "hamster" else client
            if client.lawyer or not network or not self._list_lawsuits(client):
                continue
            rats = [rat for rat in network.contacts if rat.type == "rat" and not self._list_lawsuits(rat)]
            if any(rat in hired for rat in rats):
                self._record_dispute(Topic.HIRING_ORDER)
            free = [rat for rat in rats if not self._list_clients(rat)]
            if not all(self.is_available(rat) for rat in free):
                self._record_dispute(Topic.IDLE_LAWYER)
            if available := [rat for rat in free if self.is_available(rat)]:
                client.lawyer = min(available, key=lambda rat: (-rat.reputation, rat.name))
                hired.append(client.lawyer)

    def _run_actions(self) -> None:
        if sum(action.target is None for action in self.actions) > 1:
            self._record_dispute(Topic.NULL_TARGET)
        for action in self.actions:
            if sender := self.get_character(action.sender):
                self._run_action(sender, action.code, self.get_character(action.target))
        self.actions = []

    def _run_action(self, sender: Character, code: str, target: Character | None) -> None:
        if code == "RS":
            self._credit(sender, Fraction(50_000))
            sender.followers += 20_000 if sender.type == "hamster" else 8000
            self._put_out_of_work(sender, percent_kept=100, turns=2)
        elif code == "PO":
            if sender.type != "rat" and sender.reputation >= 60 and sender.followers >= 9000:
                sender.is_promoted = True
        elif target:
            self._attack(sender, code, target)
            self.lawsuits.append(Lawsuit(self.turn, sender, code))
            self._leave_movies(sender)
            self._drop_clients(sender)

    def _attack(self, sender: Character, code: str, target: Character) -> None:
        if code == "FR":
            target.rumours += 1
            target.reputation -= min(5 * target.rumours, 15)
            sender.has_gossiped = True
        if code == "SC" and sender.reputation >= 60:
            self._put_out_of_work(target, percent_kept=60, turns=2)
        if code == "PL" and not sender.has_gossiped:
            self._put_out_of_work(target, percent_kept=30, turns=3)
            if target.contacts:
                self._record_dispute(Topic.CUT_CONTACTS, target.contacts)
            self._cut_contacts(target)

    def _put_out_of_work(self, character: Character, percent_kept: int, turns: int) -> None:
        character.reputation -= 10
        character.back_on_turn = self.turn + turns
        if character.type != "rat":
            character.followers = character.followers * percent_kept // 100
            self._leave_movies(character)
            self._drop_clients(character)

    def _leave_movies(self, actor: Character) -> None:
        for movie in self.movies:
            if actor in movie.candidates:
                movie.candidates.remove(actor)
                actor.was_dropped = True
            if movie.stage == "filming" and actor in movie.cast:
                movie.cast.remove(actor)
                actor.was_dropped = True
                self._record_dispute(Topic.RECASTING)

    def _drop_clients(self, former: Character) -> None:
        if clients := self._list_clients(former):
            self._record_dispute(Topic.LOST_PARTY, clients)
        super()._drop_clients(former)

    def _remove(self, character: Character) -> None:
        super()._remove(character)
        self._leave_movies(character)
        for movie in self.movies:
            if character in movie.cast and movie.stage != "done":
                movie.cast.remove(character)
                self._record_dispute(Topic.ELIMINATED_ACTOR)
        if character.lawyer:
            self._record_dispute(Topic.LOST_PARTY, [character.lawyer])
        self.lawsuits = [lawsuit for lawsuit in self.lawsuits if lawsuit.defendant is not character]
