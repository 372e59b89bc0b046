"""Whatever a reader can see change moves its tag, and is announced under a topic that the reader waits for."""

import pytest

from core.live.changes import EVERYTHING
from core.live.tags import TOPICS
from rongeurs.models import Character, QueuedRequest, RattedInContact, World
from tests.rongeurs.games import Game
from tests.work import record_topics

pytestmark = pytest.mark.django_db
WORLD = ["/worlds/studio", "/worlds/studio/queue", "/rongeurs/worlds/studio/queue/"]
LISTS = ["/rongeurs/", "/worlds", "/worlds/studio/turns"]


def run_action(admin, model, action):
    chosen = model.objects.latest("id").pk
    form = {"action": action, "_selected_action": chosen, "confirmed": "yes", "post": "yes"}
    assert admin.post(f"/admin/rongeurs/{model._meta.model_name}/", form).status_code == 302


QUEUEING = {
    "character": lambda game, admin: game.add("rat", "Tom"),
    "array": lambda game, admin: game.post("/characters", [{"name": n, "type": "rat", "salary": 1} for n in "AB"]),
    "contact": lambda game, admin: game.ask("Rex", "Joe"),
    "movie": lambda game, admin: game.propose("Up"),
    "action": lambda game, admin: game.act("Rex", "RS"),
    "cast": lambda game, admin: admin.post("/rongeurs/worlds/studio/queue/cast/", {"size": 3}),
}
OTHER_CHANGES = {
    "turn": lambda game, admin: game.play(),
    "reset": lambda game, admin: game.post("/reset"),
    "timer": lambda game, admin: game.api.call(200, "PATCH", game.prefix, {"everySeconds": 5}),
    "page's timer": lambda game, admin: admin.post("/rongeurs/worlds/studio/timer/"),
    "deletion": lambda game, admin: game.api.call(204, "DELETE", game.prefix),
    "admin's turn": lambda game, admin: run_action(admin, World, "play_turn"),
    "admin's reset": lambda game, admin: run_action(admin, World, "reset"),
    "admin's stop": lambda game, admin: run_action(admin, World, "stop_timer"),
    "admin's world": lambda game, admin: run_action(admin, World, "delete_selected"),
    "admin's character": lambda game, admin: run_action(admin, Character, "delete_selected"),
    "admin's contact": lambda game, admin: run_action(admin, RattedInContact, "delete_selected"),
    "admin's request": lambda game, admin: run_action(admin, QueuedRequest, "delete_selected"),
}


@pytest.fixture
def studio(career):
    career.add("rat", "Rex")
    career.add("chinchilla", "Joe")
    career.ask("Joe", "Rex")
    career.play()
    career.add("hamster", "Bob")
    career.api.call(200, "PATCH", career.prefix, {"everySeconds": 600})
    return career


def start_waiting(client, path):
    """Return the headers of a reader that is up to date, and the topics that it waits for."""
    headers = {"If-None-Match": client.get(path)["ETag"]}
    answer = client.get(path, headers=headers)
    assert answer.status_code == 304
    assert EVERYTHING not in answer.wsgi_request.META[TOPICS]
    return headers, answer.wsgi_request.META[TOPICS]


@pytest.mark.parametrize("change", QUEUEING | OTHER_CHANGES)
def test_a_change_wakes_its_readers_and_no_others(studio, client, admin_client, change):
    readers = {path: start_waiting(client, path) for path in [*WORLD, *LISTS, "/worlds/default"]}
    with record_topics() as announced:
        (QUEUEING | OTHER_CHANGES)[change](studio, admin_client)
    stale = [path for path, (headers, _) in readers.items() if client.get(path, headers=headers).status_code != 304]
    woken = [path for path, (_, topics) in readers.items() if topics & announced]
    assert stale == (WORLD if change in QUEUEING else WORLD + LISTS)
    assert set(stale) <= set(woken)
    assert "/worlds/default" not in woken
    assert ("/worlds" in woken) == (change not in QUEUEING)


def test_a_new_world_wakes_the_list(api, client):
    headers, topics = start_waiting(client, "/worlds")
    with record_topics() as announced:
        Game.create(api, "studio")
    assert topics & announced
    assert client.get("/worlds", headers=headers).status_code == 200


@pytest.mark.parametrize("path", WORLD + LISTS[1:])
def test_a_reader_that_is_up_to_date_costs_one_query(studio, client, django_assert_num_queries, path):
    headers, _ = start_waiting(client, path)
    with django_assert_num_queries(1):
        assert client.get(path, headers=headers).status_code == 304


def test_a_request_that_commits_after_a_later_one_moves_the_tag(studio, client):
    first = QueuedRequest.objects.get()
    studio.add("rat", "Tom")
    QueuedRequest.objects.filter(pk=first.pk).delete()
    headers, _ = start_waiting(client, "/worlds/studio")
    first.save()
    assert client.get("/worlds/studio", headers=headers).status_code == 200


def test_an_open_page_is_reloaded_only_when_another_world_has_its_slug(studio, client):
    path = "/rongeurs/worlds/studio/cast/Rex/"
    headers = {"HX-Request": "true", "If-None-Match": f"W/{client.get(path)['ETag']}"}
    studio.post("/reset")
    answer = client.get(path, headers=headers)
    assert (answer.status_code, answer.get("HX-Refresh")) == (200, None)
    assert "Rex is not in play" in answer.text
    studio.api.call(204, "DELETE", studio.prefix)
    Game.create(studio.api, "studio")
    assert client.get(path, headers=headers)["HX-Refresh"] == "true"
