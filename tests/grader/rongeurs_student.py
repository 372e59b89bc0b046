"""A student's Rongeurs server, with the mistakes that students make and the liberties that they may take."""

from random import Random
from types import SimpleNamespace

from tests.grader.kit import Refuse, Student

TYPES = ("hamster", "chinchilla", "rat")


def refuse(status, error, description):
    raise Refuse(status, {"error": error, "description": description})


class RongeursStudent(Student):
    SPEC = "rongeurs"
    ROUTES = {
        "POST /turn": "play_turn",
        "POST /reset": "reset",
        "POST /characters": "add",
        "GET /characters/{name}": "read",
        "GET /hamstagram/{name}": "read_hamstagram",
        "GET /rattedin/{name}": "read_rattedin",
        "POST /rattedin/{name}/request": "ask",
    }
    BUGS = {
        "turns count from 0": "turn",
        "turns count by 2": "turn",
        "reset keeps the count": "reset",
        "reset keeps the characters": "reset-characters",
        "reset keeps the additions": "reset-hamstagram",
        "reset keeps hamstagram": "reset-hamstagram",
        "reset keeps rattedin": "reset-rattedin",
        "reset keeps the requests": "reset-rattedin",
        "adding answers 201": "add",
        "salary 1 refused": "add",
        "enters at once": "enter",
        "one addition a turn": "enter",
        "type in capitals": "profile",
        "unknown character is 400": "not-found",
        "other text for not found": "not-found",
        "unknown account is 500": "hamstagram-not-found",
        "unknown rattedin has no body": "rattedin-not-found",
        "loses 5 reputation": "reputation",
        "rats keep their reputation": "reputation",
        "reputation as text": "reputation",
        "newcomers pay": "money",
        "salary is paid": "money",
        "rats on hamstagram": "hamstagram",
        "agents keep their followers": "followers",
        "duplicate replaces": "unique-name",
        "last duplicate wins": "unique-name",
        "duplicate of another type enters": "unique-name",
        "duplicate refused": "unique-name",
        "duplicate reopens the account": "unique-name",
        "duplicates ignore case": "name-case",
        "lookup ignores case": "name-case",
        "never eliminated": "elimination",
        "eliminated early": "elimination",
        "elimination skips the next": "elimination",
        "rats are never eliminated": "elimination",
        "ignored duplicate waits": "ignored-addition",
        "hamstagram outlives": "elimination-hamstagram",
        "one actor an agent": "offers",
        "represent stays empty": "representation",
        "represent grows each turn": "representation",
        "null agent for all": "representation",
        "agents sign agents": "representation",
        "offers need more reputation": "offers-reputation",
        "offers ignore reputation": "offers-reputation",
        "first offer wins": "hamstrology",
        "distance ignores case": "hamstrology",
        "distance has a sign": "hamstrology",
        "reputation before distance": "hamstrology",
        "lowest reputation wins": "hamstrology-reputation",
        "second letter breaks ties": "hamstrology-reputation",
        "every offer is listed": "one-agent",
        "hamsters on rattedin": "rattedin",
        "agents open to work": "status",
        "request answers 204": "contact-request",
        "contact at once": "contact-request",
        "lawyers compare reputations": "contact-lawyer",
        "contact one way": "contact-mutual",
        "contact twice": "contact-mutual",
        "agents accept all": "contact-agent",
        "agents need more reputation": "contact-agent",
        "agents accept the lower": "contact-agent",
        "agents accept any lawyer": "contact-agent",
        "agents refuse agents": "contact-agent",
        "rattedin outlives": "elimination-rattedin",
        "stays in contacts": "elimination-rattedin",
        "request of the eliminated counts": "elimination-rattedin",
        "request to the eliminated crashes": "elimination-rattedin",
        "keeps an eliminated agent": "elimination-agent",
        "never signs again": "elimination-agent",
        "duplicate opens an account": "own-accounts",
        "rattedin ignores case": "own-accounts",
        "one request a turn": "contact-lawyer",
        "contacts last one turn": "contact-lawyer",
        "refused sender lists the agent": "contact-agent",
        "sender and receiver swapped": "contact-lawyer",
        "duplicate ends the queue": "unique-name",
        "duplicate refills the balance": "unique-name",
        "additions are never cleared": "elimination",
        "one new actor a turn": "offers",
        "salary 0 accepted": "invalid-salary",
        "negative salary accepted": "invalid-salary",
        "refused and still added": "invalid-salary",
        "any type accepted": "invalid-type",
        "type error has the salary's code": "invalid-type",
    }
    VARIATIONS = (
        "eliminates next turn",
        "offers before arrivals",
        "offers before eliminations",
        "lots between initials",
        "lower initial wins",
        "lists reversed",
        "extra fields",
        "null for no agent",
        "names are never reused",
        "contacts before arrivals",
        "strict requests",
        "repeats are refused",
        "offers before the losses",
        "numbers as floats",
        "outsiders are 400",
        "errors have extra fields",
    )

    def __init__(self, *switches, **options):
        super().__init__(*switches, **options)
        self.random = Random(1)
        self.turn, self.characters, self.hamstagram, self.rattedin = 0, {}, {}, {}
        self.additions, self.requests, self.gone = [], [], set()

    def reset(self, _):
        self.turn = self.turn if self.has("reset keeps the count") else 0
        for name, store in [
            ("the characters", self.characters),
            ("the additions", self.additions),
            ("hamstagram", self.hamstagram),
            ("rattedin", self.rattedin),
            ("the requests", self.requests),
        ]:
            if not self.has(f"reset keeps {name}"):
                store.clear()
        self.gone.clear()
        return 200, None

    def add(self, body):
        if body["type"] not in TYPES and not self.has("any type accepted"):
            refuse(
                400,
                "INVALID_SALARY" if self.has("type error has the salary's code") else "INVALID_TYPE",
                "Invalid type.",
            )
        salary = body["salary"]
        tolerated = self.has("salary 0 accepted") if salary == 0 else self.has("negative salary accepted")
        if (salary <= 0 and not tolerated) or (
            salary == 1 and self.has("salary 1 refused") and body["type"] == "hamster"
        ):
            if salary <= 0 and self.has("refused and still added"):
                self.additions.append(body)
            refuse(400, "INVALID_SALARY", "Salary must be > 0.")
        if body["name"] in self.characters and self.has("duplicate refused"):
            raise Refuse(409)
        if body["name"] in self.gone and self.has("repeats are refused"):
            raise Refuse(409)
        if self.has("last duplicate wins"):
            self.additions = [other for other in self.additions if other["name"] != body["name"]]
        self.additions.append(body)
        if self.has("enters at once"):
            self.admit_all()
        return (201 if self.has("adding answers 201") else 200), ({"ok": True} if self.has("extra fields") else None)

    def ask(self, body, receiver):
        sender = body["username"]
        if self.has("strict requests") and (sender == receiver or not {sender, receiver} <= set(self.rattedin)):
            raise Refuse(400)
        if self.has("repeats are refused") and (
            (sender, receiver) in self.requests or sender in self.rattedin[receiver].contacts
        ):
            raise Refuse(409)
        self.requests.append((receiver, sender) if self.has("sender and receiver swapped") else (sender, receiver))
        if self.has("contact at once"):
            self.answer_requests()
        return (204 if self.has("request answers 204") else 200), None

    def find(self, store, name):
        if self.has("lookup ignores case") or (store is self.rattedin and self.has("rattedin ignores case")):
            name = next((other for other in store if other.lower() == name.lower()), name)
        if name in store:
            return store[name]
        if store is self.hamstagram and self.has("unknown account is 500"):
            raise KeyError(name)
        if store is self.rattedin and self.has("unknown rattedin has no body"):
            raise Refuse(404, b"")
        if name in self.characters and self.has("outsiders are 400"):
            raise Refuse(400)
        if self.has("errors have extra fields"):
            raise Refuse(404, {"error": "CHARACTER_NOT_FOUND", "description": "Character not found.", "name": name})
        mine = store is self.characters
        text = "No such character." if mine and self.has("other text for not found") else "Character not found."
        return refuse(400 if mine and self.has("unknown character is 400") else 404, "CHARACTER_NOT_FOUND", text)

    def show(self, **fields):
        if self.has("lists reversed"):
            fields = {key: value[::-1] if isinstance(value, list) else value for key, value in fields.items()}
        if self.has("numbers as floats"):
            fields = {key: float(value) if type(value) is int else value for key, value in fields.items()}
        return 200, fields | ({"id": 7} if self.has("extra fields") else {})

    def read(self, _, name):
        one = self.find(self.characters, name)
        return self.show(
            name=one.name,
            type=one.type.upper() if self.has("type in capitals") else one.type,
            reputationScore=str(one.reputation) if self.has("reputation as text") else one.reputation,
            bankBalance=one.balance,
        )

    def read_hamstagram(self, _, name):
        one = self.find(self.hamstagram, name)
        is_null = self.has("null agent for all") or (self.has("null for no agent") and one.type == "hamster")
        return self.show(
            username=one.name,
            nbFollowers=one.followers,
            represent=[] if self.has("represent stays empty") else one.actors,
            representedBy=one.agent or (None if is_null else ""),
        )

    def read_rattedin(self, _, name):
        one = self.find(self.rattedin, name)
        return self.show(username=one.name, status=self.get_status(one), contacts=one.contacts)

    def get_status(self, one):
        return "openToWork" if one.type == "rat" or self.has("agents open to work") else "N/A"

    def play_turn(self, _):
        self.turn += 2 if self.has("turns count by 2") else 1
        self.run_steps()
        return 200, {"turnNumber": self.turn - self.has("turns count from 0")}

    def run_steps(self):
        if self.has("eliminates next turn"):
            self.eliminate()
        moments = ("offers before the losses", "offers before eliminations", "offers before arrivals")
        steps = [self.pay_upkeep, self.lose_followers, self.eliminate, self.admit_all, self.answer_requests]
        if self.has("contacts before arrivals"):
            steps[3:] = self.answer_requests, self.admit_all
        steps.insert(
            next((place for place, moment in zip((0, 2, 3), moments, strict=True) if self.has(moment)), 5),
            self.make_offers,
        )
        if self.has("eliminates next turn"):
            steps.remove(self.eliminate)
        for step in steps:
            step()

    def list(self, type):
        return [one for one in self.characters.values() if one.type == type]

    def lose_followers(self):
        for one in self.hamstagram.values():
            one.followers -= 0 if one.type == "chinchilla" and self.has("agents keep their followers") else 600

    def pay_upkeep(self):
        for one in self.characters.values():
            one.balance -= 100 - (one.salary if self.has("salary is paid") else 0)
            if not (one.type == "rat" and self.has("rats keep their reputation")):
                one.reputation -= 5 if self.has("loses 5 reputation") else 6

    def is_doomed(self, one):
        if self.has("never eliminated") or (one.type == "rat" and self.has("rats are never eliminated")):
            return False
        least = 100 if self.has("eliminated early") else 0
        return one.reputation < 15 or one.balance <= least or (one.type != "rat" and one.followers < 1000)

    def eliminate(self):
        doomed = [one for one in self.characters.values() if self.is_doomed(one)]
        for one in doomed[::2] if self.has("elimination skips the next") else doomed:
            self.remove(one)

    def remove(self, one):
        del self.characters[one.name]
        self.gone.add(one.name)
        if not self.has("hamstagram outlives"):
            self.hamstagram.pop(one.name, None)
        if not self.has("rattedin outlives"):
            self.rattedin.pop(one.name, None)
        for other in self.characters.values():
            if one.name in other.contacts and not self.has("stays in contacts"):
                other.contacts = [name for name in other.contacts if name != one.name]
            if other.agent == one.name and not self.has("keeps an eliminated agent"):
                other.agent, other.is_retired = None, self.has("never signs again")
            self.forget_actor(other, one.name)

    def forget_actor(self, agent, name):
        agent.actors = [other for other in agent.actors if other != name]

    def admit_all(self):
        additions = self.additions
        self.additions = list(additions) if self.has("additions are never cleared") else []
        for body in additions[:1] if self.has("one addition a turn") and self.characters else additions:
            name, old = body["name"], self.characters.get(body["name"])
            if self.has("duplicates ignore case") and name.lower() in map(str.lower, self.characters):
                continue
            if name in self.gone and self.has("names are never reused"):
                continue
            replaces = self.has("duplicate replaces") or self.has("duplicate of another type enters")
            if not old or (replaces and (self.has("duplicate replaces") or old.type != body["type"])):
                self.admit(body)
            elif self.has("duplicate ends the queue"):
                return
            else:
                self.ignore_duplicate(body, old)

    def ignore_duplicate(self, body, old):
        if self.has("duplicate reopens the account"):
            old.followers = 10_000
        elif self.has("duplicate refills the balance"):
            old.balance = 1000
        elif self.has("duplicate opens an account") and body["type"] != "rat":
            self.hamstagram.setdefault(old.name, old)
        elif self.has("ignored duplicate waits"):
            self.additions.append(body)

    def admit(self, body):
        balance = 900 if self.has("newcomers pay") else 1000
        one = SimpleNamespace(**body, reputation=75, balance=balance, followers=10_000, agent=None, is_retired=False)
        one.actors, one.contacts = [], []
        self.characters[one.name] = one
        if one.type != "rat" or self.has("rats on hamstagram"):
            self.hamstagram[one.name] = one
        if one.type != "hamster" or self.has("hamsters on rattedin"):
            self.rattedin[one.name] = one
        return one

    def accepts(self, receiver, sender):
        if receiver.type == "rat" and not self.has("lawyers compare reputations"):
            return True
        if self.has("agents accept all") or (sender.type == "rat" and self.has("agents accept any lawyer")):
            return True
        if sender.type == "chinchilla" and self.has("agents refuse agents"):
            return False
        if self.has("agents accept the lower"):
            return sender.reputation <= receiver.reputation
        return sender.reputation >= receiver.reputation + self.has("agents need more reputation")

    def answer_requests(self):
        requests, self.requests = self.requests, []
        for one in self.rattedin.values() if self.has("contacts last one turn") else ():
            one.contacts = []
        for names in requests[:1] if self.has("one request a turn") else requests:
            sender, receiver = map(self.characters.get, names)
            if not receiver and self.has("request to the eliminated crashes"):
                raise KeyError(names)
            if receiver and not sender and self.has("request of the eliminated counts"):
                receiver.contacts.append(names[0])
            is_new = sender and receiver and (sender.name not in receiver.contacts or self.has("contact twice"))
            if is_new and self.accepts(receiver, sender):
                receiver.contacts.append(sender.name)
                if not self.has("contact one way"):
                    sender.contacts.append(receiver.name)
            elif is_new and self.has("refused sender lists the agent"):
                sender.contacts.append(receiver.name)
            elif is_new:
                self.turn_down(names)

    def turn_down(self, request):
        pass

    def can_offer(self, agent, actor):
        if agent is actor or (agent.actors and self.has("one actor an agent")):
            return False
        margin = self.has("offers need more reputation")
        return actor.reputation >= agent.reputation + margin or self.has("offers ignore reputation")

    def wants_offers(self, actor):
        return not actor.agent and not actor.is_retired

    def make_offers(self):
        for actor in self.list("hamster") + (self.list("chinchilla") if self.has("agents sign agents") else []):
            if actor.agent and self.has("represent grows each turn"):
                self.characters[actor.agent].actors.append(actor.name)
            offers = [agent for agent in self.list("chinchilla") if self.can_offer(agent, actor)]
            if offers and self.wants_offers(actor):
                chosen = self.choose(actor, offers)
                if actor.agent:
                    self.forget_actor(self.characters[actor.agent], actor.name)
                actor.agent = chosen.name
                for agent in offers if self.has("every offer is listed") else [chosen]:
                    agent.actors.append(actor.name)
                if self.has("one new actor a turn"):
                    return

    def choose(self, actor, offers):
        def measure(agent):
            first, second = (
                name.lower() if self.has("distance ignores case") else name for name in (agent.name, actor.name)
            )
            gap = ord(first[0]) - ord(second[0])
            return gap if self.has("distance has a sign") else abs(gap)

        if self.has("first offer wins"):
            return offers[0]
        if self.has("reputation before distance"):
            return min(offers, key=lambda agent: (-agent.reputation, measure(agent)))
        nearest = [agent for agent in offers if measure(agent) == min(map(measure, offers))]
        self.random.shuffle(nearest)
        if self.has("lots between initials") or self.has("lower initial wins"):
            initials = [agent.name[0] for agent in nearest]
            initial = min(initials) if self.has("lower initial wins") else initials[0]
            nearest = [agent for agent in nearest if agent.name[0] == initial]
        if self.has("second letter breaks ties"):
            return min(nearest, key=lambda agent: abs(ord(agent.name[1]) - ord(actor.name[1])))
        return (min if self.has("lowest reputation wins") else max)(nearest, key=lambda agent: agent.reputation)
