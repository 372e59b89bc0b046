"""The rules, stated as plainly and slowly as they are written: one character at a time, everyone against everyone.

It shares nothing with the product but the drawing of lots.
"""

from dataclasses import dataclass, field
from fractions import Fraction

from rongeurs.rules.hamstrology import draw


@dataclass(eq=False)
class Someone:
    name: str
    type: str
    salary: int
    followers: int | None
    reputation: int = 75
    balance: Fraction = Fraction(1000)
    agent: "Someone | None" = None
    lawyer: "Someone | None" = None
    contacts: set = field(default_factory=set)
    back_on: int = 0
    promoted: bool = False
    rumours: int = 0
    has_gossiped: bool = False

    def pay(self, amount):
        paid = min(amount, self.balance)
        self.balance -= paid
        return paid


@dataclass(eq=False)
class Film:
    title: str
    type: str
    stage: str = "new"
    candidates: list = field(default_factory=list)
    cast: list = field(default_factory=list)
    box_office: int = 0


class PlainClassic:
    def __init__(self, seed):
        self.seed, self.turn = seed, 0
        self.everyone, self.queue = [], []

    def post(self, kind, *values):
        self.queue.append((kind, *values))

    def play(self):
        self.turn += 1
        self.pay_upkeep()
        self.lose_followers()
        self.eliminate()
        self.run_queue()
        self.make_offers()

    def find(self, name):
        return next((one for one in self.everyone if one.name == name), None)

    def all(self, type):
        return [one for one in self.everyone if one.type == type]

    def available(self, one):
        return True

    def pay_upkeep(self):
        for one in self.everyone:
            one.pay(100)
            one.reputation -= 6

    def lose_followers(self):
        for one in self.all("hamster") + self.all("chinchilla"):
            one.followers -= 600

    def eliminate(self):
        for one in list(self.everyone):
            if one.reputation < 15 or one.balance <= 0 or (one.followers is not None and one.followers < 1000):
                self.remove(one)

    def remove(self, gone):
        self.everyone.remove(gone)
        self.cut_contacts(gone)
        self.drop_clients(gone)
        self.queue = [each for each in self.queue if not (each[0] == "contact" and gone.name in each[1:])]

    def cut_contacts(self, shunned):
        shunned.contacts.clear()
        for one in self.everyone:
            one.contacts.discard(shunned)

    def drop_clients(self, former):
        for one in self.everyone:
            one.agent = None if one.agent is former else one.agent
            one.lawyer = None if one.lawyer is former else one.lawyer

    def run_queue(self):
        for kind, *values in self.queue:
            getattr(self, f"take_{kind}")(*values)
        self.queue = []

    def take_character(self, name, type, salary):
        if not self.find(name):
            self.everyone.append(Someone(name, type, salary, None if type == "rat" else 10_000))

    def take_contact(self, *names):
        sender, receiver = map(self.find, names)
        if not sender or not receiver or sender is receiver or "hamster" in (sender.type, receiver.type):
            return
        if receiver.type == "rat" or sender.reputation >= receiver.reputation:
            sender.contacts.add(receiver)
            receiver.contacts.add(sender)

    def make_offers(self):
        for actor in self.all("hamster"):
            offers = [
                one for one in self.all("chinchilla") if self.available(one) and actor.reputation >= one.reputation
            ]
            if actor.agent or not offers:
                continue
            ranks = {one: (abs(ord(one.name[0]) - ord(actor.name[0])), -one.reputation) for one in offers}
            tied = sorted((one for one in offers if ranks[one] == min(ranks.values())), key=lambda one: one.name[0])
            actor.agent = tied[draw(self.seed, self.turn, actor.name, len(tied))]

    def names(self, some):
        return [one.name for one in self.everyone if one in some]

    def character(self, one):
        return {
            "name": one.name,
            "type": one.type,
            "reputationScore": one.reputation,
            "bankBalance": float(one.balance),
        }

    def state(self):
        """What the API shows."""
        return {
            "characters": [self.character(one) for one in self.everyone],
            "hamstagram": [
                {
                    "username": one.name,
                    "nbFollowers": one.followers,
                    "represent": [actor.name for actor in self.everyone if actor.agent is one],
                    "representedBy": one.agent.name if one.agent else "",
                }
                for one in self.everyone
                if one.type != "rat"
            ],
            "rattedin": [
                {"username": one.name, "status": self.status(one), "contacts": self.names(one.contacts)}
                for one in self.everyone
                if one.type != "hamster"
            ],
        }

    def status(self, one):
        if one.type != "rat":
            return "N/A"
        return "busy" if any(client.lawyer is one for client in self.everyone) else "openToWork"


class PlainCareer(PlainClassic):
    def __init__(self, seed):
        super().__init__(seed)
        self.films, self.actions, self.lawsuits = [], [], []
        self.movie_entered_on = 0

    def post(self, kind, *values):
        if kind != "action":
            super().post(kind, *values)
            return
        sender, _, target = values
        if not any(sender == kept[0] or (target is not None and target == kept[2]) for kept in self.actions):
            self.actions.append(values)

    def play(self):
        self.turn += 1
        self.lose_followers()
        for film in self.films:
            self.advance(film)
        self.pay_fees()
        self.pay_upkeep()
        self.settle()
        self.hire()
        for action in self.actions:
            self.act(*action)
        self.actions = []
        self.eliminate()
        self.run_queue()
        self.make_offers()

    def suits(self, one):
        return [suit for suit in self.lawsuits if suit[1] is one]

    def available(self, one):
        return self.turn >= one.back_on and not self.suits(one)

    def take_movie(self, title, type):
        if self.movie_entered_on != self.turn and all(film.title != title for film in self.films):
            self.films.append(Film(title, type))
            self.movie_entered_on = self.turn

    def advance(self, film):
        if film.stage == "new" or (film.stage == "auditions" and len(film.candidates) < 2):
            filming = [one for other in self.films if other.stage == "filming" for one in other.cast]
            film.candidates = [one for one in self.all("hamster") if self.available(one) and one not in filming]
            film.stage = "auditions"
        elif film.stage == "auditions":
            self.cast(film)
        elif film.stage == "filming":
            for one in film.cast:
                one.balance += one.salary
            film.stage = "showing"
        elif film.stage == "showing":
            self.count(film)
        elif film.stage == "counted":
            for one in film.cast:
                one.balance += Fraction(film.box_office * 5, 100)
                if one.agent:
                    one.agent.balance += Fraction(film.box_office * 2, 100)
            film.stage = "done"

    def cast(self, film):
        def rank(one):
            return -Fraction(one.followers, one.salary) if film.type == "A" else one.salary

        film.cast, film.candidates, film.stage = sorted(film.candidates, key=rank)[:2], [], "filming"
        for other in self.films:
            other.candidates = [one for one in other.candidates if one not in film.cast]

    def count(self, film):
        team = {*film.cast, *(one.agent for one in film.cast if one.agent)}
        film.box_office, film.stage = 500_000 + 10 * sum(one.followers for one in team), "counted"
        for one in team:
            film.box_office *= 2 if one.promoted else 1
            one.promoted = False

    def pay_fees(self):
        for one in self.everyone:
            if one.agent:
                one.agent.balance += one.pay(one.agent.salary)
        for one in self.everyone:
            if one.lawyer:
                one.lawyer.balance += one.pay(one.lawyer.salary)

    def settle(self):
        for one in self.everyone:
            if one.lawyer:
                self.lawsuits.remove(self.suits(one)[0])
                one.lawyer = one.lawyer if self.suits(one) else None

    def hire(self):
        for one in sorted(self.everyone, key=lambda one: one.balance):
            network = one.agent if one.type == "hamster" else one
            if self.suits(one) and not one.lawyer and network:
                free = [rat for rat in network.contacts if self.status(rat) == "openToWork" and self.available(rat)]
                one.lawyer = min(free, key=lambda rat: (-rat.reputation, rat.name), default=None)

    def act(self, sender_name, code, target_name):
        sender, target = self.find(sender_name), self.find(target_name)
        if sender and code == "RS":
            sender.balance += 50_000
            if sender.type != "rat":
                sender.followers += 20_000 if sender.type == "hamster" else 8000
            self.hurt(sender, kept=100, turns=2)
        if sender and code == "PO" and sender.type != "rat" and sender.reputation >= 60 and sender.followers >= 9000:
            sender.promoted = True
        if sender and target and code in ("FR", "SC", "PL"):
            self.attack(sender, code, target)
            self.lawsuits.append((self.turn, sender, code))
            self.leave_movies(sender)
            self.drop_clients(sender)

    def attack(self, sender, code, target):
        if code == "FR":
            target.rumours += 1
            target.reputation -= min(5 * target.rumours, 15)
            sender.has_gossiped = True
        if code == "SC" and sender.reputation >= 60:
            self.hurt(target, kept=60, turns=2)
        if code == "PL" and not sender.has_gossiped:
            self.hurt(target, kept=30, turns=3)
            self.cut_contacts(target)

    def hurt(self, one, kept, turns):
        one.reputation -= 10
        one.back_on = self.turn + turns
        if one.type != "rat":
            one.followers = one.followers * kept // 100
            self.leave_movies(one)
            self.drop_clients(one)

    def leave_movies(self, one, *, all_of_them=False):
        for film in self.films:
            film.candidates = [other for other in film.candidates if other is not one]
            if film.stage == "filming" or all_of_them:
                film.cast = [other for other in film.cast if other is not one]

    def remove(self, gone):
        super().remove(gone)
        self.leave_movies(gone, all_of_them=True)
        self.lawsuits = [suit for suit in self.lawsuits if suit[1] is not gone]

    def character(self, one):
        return super().character(one) | {"nbLawsuits": len(self.suits(one))}

    def state(self):
        return super().state() | {
            "movies": [
                {
                    "title": film.title,
                    "type": film.type,
                    "potentialCasting": self.names(film.candidates),
                    "casting": self.names(film.cast) if film.stage == "filming" else [],
                    "boxOffice": film.box_office,
                }
                for film in self.films
            ],
            "lawsuits": [
                {
                    "turnNumber": turn,
                    "characterName": one.name,
                    "actionCode": code,
                    "lawyerName": one.lawyer.name if one.lawyer else None,
                }
                for turn, one, code in self.lawsuits
            ],
        }
