"""A world's whole state, and what must always hold of it."""

from collections import Counter

from django.apps import apps
from django.db import connection

from rongeurs.models import Role, World
from rongeurs.selectors import careers, characters


def read_api_state(slug):
    """Return what the API shows, in the shape of `ClassicGame.show_state`."""
    cast = characters.list_character_views(slug)
    state = {
        "characters": cast,
        "hamstagram": [characters.get_hamstagram_view(slug, one["name"]) for one in cast if one["type"] != "rat"],
        "rattedin": [characters.get_rattedin_view(slug, one["name"]) for one in cast if one["type"] != "hamster"],
    }
    if World.objects.get_by_slug(slug).has_careers:
        state |= {"movies": careers.list_movie_views(slug), "lawsuits": careers.list_lawsuit_views(slug)}
    return state


def dump_rows():
    models = apps.get_app_config("rongeurs").get_models()
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


def check_consistency(slug):
    world = World.objects.get_by_slug(slug)
    troupe = world.characters.load_troupe()
    assert +world.census == Counter(one.type for one in troupe.values())
    assert set(world.accounts.values_list("pk", flat=True)) == {key for key, one in troupe.items() if one.type != "rat"}
    for pair in world.contacts.values_list("senior", "junior"):
        assert "hamster" not in {troupe[key].type for key in pair}

    suits = Counter(world.lawsuits.values_list("character", flat=True))
    assert suits == {key: one.lawsuit_count for key, one in troupe.items() if one.lawsuit_count}
    lawyers = [troupe[one.lawyer_id] for one in troupe.values() if one.lawyer_id]
    assert len(set(lawyers)) == len(lawyers)
    assert all(lawyer.type == "rat" and not lawyer.lawsuit_count for lawyer in lawyers)
    agents = [troupe[one.agent_id] for one in troupe.values() if one.agent_id]
    assert all(agent.type == "chinchilla" and agent.is_available(world.turn_number) for agent in agents)

    roles = [
        (troupe[key], stage)
        for key, stage in Role.objects.filter(movie__world=world).values_list("actor", "movie__stage")
    ]
    assert all(actor.is_available(world.turn_number) for actor, stage in roles if stage in ("auditions", "filming"))
    filming = [actor for actor, stage in roles if stage == "filming"]
    assert len(set(filming)) == len(filming)


def check_keys():
    """A test's transaction never commits, so the database would not check its foreign keys by itself."""
    connection.check_constraints()
