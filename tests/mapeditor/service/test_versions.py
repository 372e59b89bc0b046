from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from mapeditor.models import Map, Revision
from tests.api import Api
from tests.mapeditor.builders import map_body

KEY = "65f0c0ffee0ddba11ad5eed5"


def get_etag(api):
    return api.request("GET", "/game-manager/Keep")["ETag"]


def test_a_poll_is_304_until_a_save_or_a_toggle(api, save):
    saved = save()
    for change in (("PUT", "/game-manager", saved), ("PATCH", "/game-manager/visibility/Keep")):
        headers = {"If-None-Match": get_etag(api)}
        api.call(304, "GET", "/game-manager/Keep", headers=headers)
        api.request(*change)
        api.call(200, "GET", "/game-manager/Keep", headers=headers)


def test_a_save_answers_with_the_tag_that_a_read_gives(api):
    assert api.request("PUT", "/game-manager", map_body())["ETag"] == get_etag(api)


@pytest.mark.parametrize("fields", [{}, {"description": ""}, {"grid": None}])
def test_a_stale_save_is_refused_before_the_rules(api, save, fields):
    saved = save()
    headers = {"If-Match": get_etag(api)}
    api.call(201, "PUT", "/game-manager", saved, headers)
    api.refused(412, "STALE_VERSION", "PUT", "/game-manager", saved | fields, headers)
    assert Revision.objects.count() == 2


def test_a_save_meant_for_a_deleted_map_does_not_bring_it_back(api, save):
    saved, tag = save(), get_etag(api)
    api.call(204, "DELETE", "/game-manager/Keep")
    for sent in (tag, "*"):
        api.refused(412, "STALE_VERSION", "PUT", "/game-manager", saved, {"If-Match": sent})


def test_a_repeated_save_has_no_effect(api):
    headers = {"Idempotency-Key": "once"}
    api.call(400, "PUT", "/game-manager", map_body(name=""), headers)
    first, second = (api.call(201, "PUT", "/game-manager", map_body(), headers) for _ in range(2))
    assert first == second
    assert Revision.objects.count() == 1
    api.refused(422, "IDEMPOTENCY_KEY_REUSED", "PUT", "/game-manager", map_body(name="Docks"), headers)


def send_concurrently(*bodies, method="PUT", path="/game-manager"):
    barrier = Barrier(len(bodies))

    def send(body):
        api = Api()
        token = api.request("GET", "/maps/").cookies["csrftoken"].value
        barrier.wait()
        try:
            return api.request(method, path, body, {"X-CSRFToken": token})
        finally:
            connection.close()

    with ThreadPoolExecutor(len(bodies)) as pool:
        return sorted(pool.map(send, bodies), key=lambda answer: answer.status_code)


@pytest.mark.django_db(transaction=True)
def test_saves_of_one_name_at_once_make_one_map():
    won, *lost = send_concurrently(*[map_body()] * 6)
    assert won.status_code == 201
    assert [answer.json() for answer in lost] == [["Another map is already named “Keep”."]] * 5
    assert (Map.objects.count(), Revision.objects.count()) == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_saves_of_one_new_id_at_once_are_all_kept_as_revisions():
    answers = send_concurrently(*(map_body(_id=KEY, name=f"Keep {number}") for number in range(6)))
    assert [answer.status_code for answer in answers] == [201] * 6
    assert sorted(Map.objects.get().revisions.values_list("number", flat=True)) == [1, 2, 3, 4, 5, 6]


@pytest.mark.django_db(transaction=True)
def test_copies_made_at_once_each_get_a_number():
    send_concurrently(*[map_body()] * 4, method="POST", path="/maps/copies/")
    assert {stored.name for stored in Map.objects.all()} == {"Keep", "Keep (2)", "Keep (3)", "Keep (4)"}
