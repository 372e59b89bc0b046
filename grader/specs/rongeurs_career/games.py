"""Random careers, which stay clear of the points on which the sources differ so that every answer can be judged."""

from collections.abc import Iterator
from copy import deepcopy
from random import Random

from grader.specs.rongeurs.steps import TURN, WAIT, Step
from rongeurs.rules.reference import CareerGame
from rongeurs.rules.requests import Action, Addition, ContactRequest, Proposal, Request

GAMES = 2
TURNS = 10
ATTEMPTS = 10
# No actor's initial is equally far from those of the two agents, so no lot is ever drawn.
NAMES = {"hamster": ["Bob", "Dora", "Hugo", "Jade"], "chinchilla": ["Carla", "Fred"], "rat": ["Remi", "Sam", "Theo"]}


def draw_careers(generator: Random) -> Iterator[list[Step]]:
    for _ in range(GAMES):
        game = CareerGame()
        steps: list[Step] = []
        for turn in range(1, TURNS + 1):
            for _ in range(ATTEMPTS):
                trial, requests = deepcopy(game), _draw_requests(generator, game)
                for request in requests:
                    trial.post(request)
                trial.play_turn()
                if not trial.disputes:
                    game = trial
                    steps += [*requests, WAIT if turn % 2 else TURN]
                    break
        yield steps


def _draw_requests(generator: Random, game: CareerGame) -> list[Request]:
    requests: list[Request] = [
        Addition(name, type, generator.randint(2, 500 if type == "hamster" else 40))
        for type, names in NAMES.items()
        for name in names
        if not game.get_character(name) and generator.random() < 0.6
    ]
    if generator.random() < 0.4:
        requests.append(Proposal(f"Movie {game.turn}", generator.choice("AB")))
    if len(networkers := [each.name for each in game.characters if each.type != "hamster"]) > 1:
        requests += [ContactRequest(*generator.sample(networkers, 2)) for _ in range(3 if game.turn < 4 else 1)]
    names = [character.name for character in game.characters]
    for _ in range(generator.randint(0, 2) if names else 0):
        code = generator.choice(["RS", "PO", "FR", "FR", "SC", "PL"])
        target = None if code in ("RS", "PO") else generator.choice(names)
        requests.append(Action(generator.choice(names), code, target))
    generator.shuffle(requests)
    return requests
