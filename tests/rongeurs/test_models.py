"""How rows become Python values, and what a refresh forgets."""

import functools
from collections import namedtuple

import pytest
from django.apps import apps
from django.utils.functional import cached_property

from core.accounts.callers import OPERATOR
from rongeurs import demo
from rongeurs.models import TurnEvent
from rongeurs.rules.characters import Rodent
from rongeurs.rules.hamstrology import Party
from rongeurs.rules.lawsuits import Case
from rongeurs.rules.movies import Production
from rongeurs.selectors import cast, chronicle
from rongeurs.services import worlds
from tests.rongeurs import states

pytestmark = pytest.mark.django_db


def reverse_fields(kind):
    methods = {name: vars(kind)[name] for name in ("is_available", "add_money") if name in vars(kind)}
    return type(kind.__name__, (namedtuple(kind.__name__, kind._fields[::-1]),), methods)


def play_demo():
    demo.fill()
    events = list(TurnEvent.objects.order_by("id").values_list("kind", "name", "other", "reason", "details"))
    return events, states.read_api_state("demo"), states.read_api_state("demo-career")


def test_a_turn_does_not_depend_on_the_order_of_the_fields_that_it_loads(monkeypatch):
    expected = play_demo()
    assert {"signed", "cast", "lawsuitSettled", "eliminated"} <= {event[0] for event in expected[0]}
    for slug in ("demo", "demo-career"):
        worlds.delete(caller=OPERATOR, slug=slug)
    for module, kind in [
        ("models.characters", Rodent),
        ("services.phases.turn", Rodent),
        ("services.phases.classic", Party),
        ("services.phases.career", Production),
        ("rules.lawsuits", Case),
    ]:
        monkeypatch.setattr(f"rongeurs.{module}.{kind.__name__}", reverse_fields(kind))
    assert play_demo() == expected


def read_attributes(instance):
    return {name: value for name, value in vars(instance).items() if not name.startswith("_")}


def test_nothing_that_a_selector_computed_survives_a_refresh(game):
    game.add("hamster", "Bob")
    game.play()
    world = chronicle.get_world_status("default").world
    (bob,) = cast.load_characters(world, [world.characters.get().pk])
    assert (bob.turns_left, bob.hamstagram.followers) == (10, 10_000)
    game.play()
    for instance in (world, bob):
        instance.refresh_from_db()
        assert read_attributes(instance) == read_attributes(type(instance).objects.get(pk=instance.pk))
    assert bob.hamstagram.followers == 9400


def test_no_property_of_a_model_caches_a_value_past_a_refresh():
    demo.fill()
    for model in apps.get_app_config("rongeurs").get_models():
        instance = model.objects.earliest("pk")
        expected = read_attributes(instance)
        for name in dir(model):
            if isinstance(getattr(model, name, None), property | cached_property | functools.cached_property):
                getattr(instance, name)
        instance.refresh_from_db()
        assert read_attributes(instance) == expected
