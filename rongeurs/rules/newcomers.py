"""A random cast, with the contact requests that get RattedIn going."""

from collections.abc import Container, Iterator
from itertools import count, cycle, islice
from random import Random

from core.deprecation import keep_old_names
from rongeurs.rules.characters import ACTOR, AGENT, LAWYER
from rongeurs.rules.requests import Addition, ContactRequest, Request

LARGEST_CAST = 10_000
_TYPE_CYCLE = (ACTOR, AGENT, LAWYER, ACTOR)
# Under the career rules an actor can afford these fees until its first movie pays.
_SALARIES = {ACTOR: range(100, 901, 10), AGENT: range(10, 61, 5), LAWYER: range(20, 91, 5)}
# Hamstrology goes by initials, so every letter has its share.
_NAMES = """
    Amande Anis Arlette Berlingot Biscotte Brioche Cachou Cannelle Clafoutis Dragée Dune Django Éclair Edgar Elsa
    Figue Flocon Frisette Gaufrette Gaston Grelot Hercule Hortense Hugo Igor Indigo Iris Jasmin Jujube Juliette
    Kiwi Kouglof Kumquat Léon Litchi Loukoum Macaron Moka Myrtille Nougat Noisette Nestor Odette Olive Oscar
    Pistache Pompon Praline Quenotte Quetsche Quinoa Réglisse Romarin Roudoudou Safran Sésame Suzette Tapioca Tonka
    Truffe Ulysse Uma Ursule Vanille Verveine Victor Wanda Wasabi Willy Xavier Xénia Yann Yuzu Yvette Zélie Zeste Zoé
"""


def draw_random_cast(size: int, taken: Container[str], chance: Random) -> list[Request]:
    """Draw `size` additions whose names are not `taken`, followed by their contact requests."""
    names = islice((name for name in _generate_names(chance) if name not in taken), size)
    cast = [Addition(name, type, chance.choice(_SALARIES[type])) for name, type in zip(names, cycle(_TYPE_CYCLE))]
    agents, lawyers = ([each.name for each in cast if each.type == type] for type in (AGENT, LAWYER))
    contacts = [
        ContactRequest(agent, lawyer)
        for agent in agents
        for lawyer in chance.sample(lawyers, min(len(lawyers), chance.randint(1, 2)))
    ]
    return [*cast, *contacts]


def _generate_names(chance: Random) -> Iterator[str]:
    """Yield every name in a random order, then again with a number."""
    names = _NAMES.split()
    for generation in count(1):
        chance.shuffle(names)
        yield from (name if generation == 1 else f"{name} {generation}" for name in names)


keep_old_names(__name__, random_cast="draw_random_cast")
