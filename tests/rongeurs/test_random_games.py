"""The fast turn against the plain statement of the rules, over random games."""

from decimal import Decimal
from random import Random

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from core.accounts.callers import OPERATOR
from rongeurs.models import TurnEvent
from rongeurs.rules import hamstrology
from rongeurs.rules.events import Kind, Reason
from rongeurs.rules.hamstrology import Party
from rongeurs.rules.reference import CareerGame, Character, ClassicGame
from rongeurs.rules.requests import Action, Addition, ContactRequest, Proposal
from rongeurs.selectors.sentences import describe_event
from rongeurs.services import queue, turns, worlds
from tests.rongeurs import states

NAMES = [initial + rest for initial in "ACDEGaÉ🐹" for rest in ("", "a", 'z"\\,{}')] + ["NULL"]
TYPES = ["hamster", "chinchilla", "rat"]
TURNS = 16


def draw_requests(random, plain, moods):
    """Draw requests that are mostly about characters in play, so that rumours, contacts and lawsuits pile up."""

    def someone(*types):
        known = [one.name for one in plain.characters if one.type in (types or TYPES)]
        return random.choice(known if known and random.random() < 0.85 else NAMES)

    def some(most):
        return range(random.randint(0, most))

    salaries = [1, 7, 7, 30, 95, 400, 10**9] if moods["greed"] else [1, 7, 7, 30]
    additions = some(moods["arrivals"] if plain.turn else 20)
    requests = [Addition(random.choice(NAMES), random.choice(TYPES), random.choice(salaries)) for _ in additions]
    requests += [ContactRequest(someone(*TYPES[1:]), someone(*TYPES[1:])) for _ in some(8)]
    if isinstance(plain, CareerGame):
        requests += [Proposal(f"Film {random.randint(1, 12)}", random.choice("AB")) for _ in some(2)]
        codes = ["RS", "PO", "PO", "FR", "FR", "SC", "PL"]
        for _ in some(moods["drama"]):
            sued = [suit.defendant.name for suit in plain.lawsuits]
            sender = random.choice(sued) if sued and random.random() < 0.25 else someone()
            requests.append(Action(sender, random.choice(codes), someone() if random.random() < 0.8 else None))
    random.shuffle(requests)
    return requests


def play_both(ruleset, seed):
    """Play a game in both implementations, roll it back, and return its events."""
    random = Random(seed)
    moods = {"arrivals": random.choice([1, 3, 6]), "drama": random.choice([1, 4, 9]), "greed": random.random() < 0.5}
    plain = {"classic": ClassicGame, "career": CareerGame}[ruleset](seed)
    with transaction.atomic():
        worlds.create(caller=OPERATOR, slug="random", ruleset=ruleset, seed=seed)
        for _ in range(TURNS):
            requests = draw_requests(random, plain, moods)
            queue.append(slug="random", requests=requests)
            for request in requests:
                plain.post(request)
            before = {one.name: one.balance for one in plain.characters}
            plain.play_turn()
            report = turns.play(slug="random")
            state = states.read_api_state("random")
            assert state == plain.show_state()
            states.check_consistency("random")
            check_accounts(before, list(report.events.order_by("id")), state["characters"])
        states.check_keys()
        events = list(TurnEvent.objects.all())
        transaction.set_rollback(True)
    return events


def check_accounts(before, events, characters):
    """The report accounts for every cent and every character: a fee only moves money."""
    books = {name: Decimal(str(float(balance))) for name, balance in before.items()}
    for event in events:
        amount = Decimal(str(event.details.get("amount", 0)))
        if event.kind == Kind.FEE_PAID:
            books[event.name] -= amount
            books[event.other] += amount
            assert books[event.name] >= 0
        elif event.kind == Kind.EARNED:
            books[event.name] += amount
    books = {name: max(balance - 100, 0) for name, balance in books.items()}
    for event in events:
        if event.kind == Kind.ACTION_TAKEN:
            books[event.name] += event.details.get("amount", 0)
        elif event.kind == Kind.ELIMINATED:
            del books[event.name]
        elif event.kind == Kind.ENTERED:
            books[event.name] = 1000
    assert books == {one["name"]: Decimal(str(one["bankBalance"])) for one in characters}


@pytest.mark.django_db
@pytest.mark.parametrize("ruleset", ["classic", "career"])
@settings(max_examples=5)
@given(seed=st.integers(0, 2**63 - 1))
def test_the_fast_turn_equals_the_plain_rules(ruleset, seed):
    play_both(ruleset, seed)


@pytest.mark.django_db
def test_random_careers_reach_every_kind_of_event_and_every_reason_and_each_reads_as_a_sentence():
    unseen = {("kind", kind) for kind in Kind} | {("reason", reason) for reason in Reason}
    for seed in range(30):
        for event in play_both("career", seed):
            assert event.name in describe_event(event)
            unseen -= {("kind", event.kind), ("reason", event.reason)}
        if not unseen:
            break
    assert unseen == set()


parties = st.lists(st.tuples(st.sampled_from("ABCEGIa🐹"), st.integers(15, 18)), max_size=14)


@given(actors=parties, agents=parties, seed=st.integers(0, 9))
def test_hamstrology_equals_every_agent_looking_at_every_actor(actors, agents, seed):
    plain, groups = ClassicGame(seed), []
    for type, group in (("hamster", actors), ("chinchilla", agents)):
        groups.append([Party(key, f"{initial}{type}{key}", score) for key, (initial, score) in enumerate(group)])
        plain.characters += [Character(party.name, type, 1, 10_000, party.reputation) for party in groups[-1]]
    plain.make_offers()
    signed = [(actor.name, agent.name) for actor, agent, _ in hamstrology.sign(*groups, seed, 0)]
    assert signed == [(one.name, one.agent.name) for one in plain.characters if one.agent]
