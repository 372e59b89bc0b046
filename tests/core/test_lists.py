"""Long lists: their bytes, their memory and their snapshot."""

import gc
import json
import tempfile
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import RequestFactory

from core.accounts.callers import OPERATOR
from core.api.lists import respond_with_list
from core.api.renderers import dump_json
from core.http import spools
from core.models import StoredAnswer
from core.plain import limits
from core.plain.errors import Busy
from jaipur.selectors import moves
from mapeditor import selectors as maps
from mapeditor import services as map_services
from rongeurs.rules.requests import Addition
from rongeurs.selectors import characters, reports
from rongeurs.services import queue, turns
from tests.jaipur import games as jaipur
from tests.mapeditor.builders import map_body


@pytest.fixture(autouse=True)
def little_memory(monkeypatch):
    monkeypatch.setattr(limits, "ANSWER_MEMORY_BYTES", 100)
    monkeypatch.setitem(respond_with_list.__kwdefaults__, "batch", 100)
    monkeypatch.setattr(spools, "_CHUNK_BYTES", 4096)
    before = spools._bytes_on_disk
    yield
    assert spools._bytes_on_disk == before


def read(rows, *arguments, **options):
    answer = respond_with_list(RequestFactory().get("/"), rows, *arguments, **options)
    content = answer.getvalue()
    for close in answer._resource_closers:  # `close` would also end the test's connection.
        close()
    return content


def store_keys(count):
    StoredAnswer.objects.bulk_create(StoredAnswer(key=f"{number:05}") for number in range(count))
    return StoredAnswer.objects.order_by("key").values_list("key", flat=True)


def in_another_thread(work):
    def run():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result()


@pytest.mark.parametrize("count", [0, 1, 3, 4, 6, 50])
def test_a_list_has_the_same_bytes_in_any_number_of_batches(count):
    items = [{"name": f"é\ud800]{number}", "list": []} for number in range(count)]
    assert read(items, batch=3) == dump_json(items)
    assert read(items, batch=3, inside=({"a": [1]}, "items")) == dump_json({"a": [1], "items": items})
    assert read(items, lambda part: [], batch=3) == b"[]"


def test_a_short_list_takes_one_query_and_a_long_one_is_sliced_as_asked(db, django_assert_num_queries):
    keys = store_keys(30)
    with django_assert_num_queries(1):
        assert json.loads(read(keys[:10], batch=10)) == [f"{number:05}" for number in range(10)]
    assert json.loads(read(keys[5:26], batch=10)) == [f"{number:05}" for number in range(5, 26)]


def test_a_long_list_is_one_state_whatever_is_written_meanwhile(transactional_db):
    def build(keys):
        in_another_thread(StoredAnswer.objects.all().delete)
        return [[key, StoredAnswer.objects.count()] for key in keys]

    assert json.loads(read(store_keys(9), build, batch=2)) == [[f"{number:05}", 9] for number in range(9)]
    assert not StoredAnswer.objects.exists()


def test_a_failure_half_way_leaves_no_snapshot_behind(transactional_db):
    with pytest.raises(ZeroDivisionError) as failure:
        read(store_keys(90), lambda keys: [1 / (40 - int(key)) for key in keys], batch=2)
    in_another_thread(StoredAnswer.objects.all().delete)
    assert (StoredAnswer.objects.count(), failure.type) == (0, ZeroDivisionError)


def test_a_list_with_no_room_is_refused_but_its_own_size_is_no_reason(monkeypatch):
    monkeypatch.setattr(limits, "ANSWER_DISK_BYTES", 200)
    unread = respond_with_list(RequestFactory().get("/"), range(500), batch=10)
    assert int(unread["Content-Length"]) == len(dump_json([*range(500)]))
    with pytest.raises(Busy, match="no room"):
        read(range(500))
    assert read(range(3)) == b"[0,1,2]"
    unread._resource_closers[0]()
    assert json.loads(read(range(500))) == [*range(500)]


def test_a_list_that_cannot_be_written_is_an_ordinary_refusal(api, monkeypatch, caplog):
    api.call(201, "PUT", "/game-manager", map_body())
    monkeypatch.setattr(tempfile, "tempdir", "/no/such/folder")
    assert "no room" in api.refused(503, "BUSY", "GET", "/game-manager")
    assert "TMPDIR" in caplog.text


def add_maps(start, stop):
    for number in range(start, stop):
        picture = f"data:image/png;base64,{number}" + "A" * 100_000
        map_services.save(caller=OPERATOR, body=map_body(name=f"Map {number}", imageUrl=picture))


def add_queue(start, stop):
    queue.append(slug="default", requests=[Addition(f"Rat {n}", "rat", 1) for n in range(start * 50, stop * 50)])


def add_characters(start, stop):
    add_queue(start, stop)
    turns.play(slug="default")


@pytest.mark.parametrize(
    ("add", "paths"),
    [
        (add_maps, ["/game-manager"] * 2),
        (add_queue, ["/queue"] * 2),
        (add_characters, ["/characters"] * 2),
        (add_characters, ["/turns/1?limit=1000000", "/turns/2?limit=1000000"]),
    ],
)
def test_memory_does_not_grow_with_a_list(client, db, add, paths):
    def measure(path):
        client.get(path).getvalue()
        tracemalloc.start()
        try:
            return sum(map(len, client.get(path).streaming_content)), tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    add(0, 5)
    short, little = measure(paths[0])
    add(5, 22)
    long, much = measure(paths[1])
    assert long > 3 * short
    assert much < 1.3 * little


def test_the_routes_give_the_bytes_of_the_selectors(api, monkeypatch):
    monkeypatch.setattr(moves, "_MOVES_A_READ", 7)
    add_maps(0, 3)
    add_characters(0, 3)
    jaipur.finish(address := jaipur.start(api)[0])
    game = jaipur.load_game(address)
    steps = moves.list_replay_steps(game)
    assert [step.move.number for step in steps if step.move] == [*range(1, game.move_count + 1)]
    for path, expected in {
        "/game-manager": [maps.build_map_view(stored) for stored in maps.list_maps()],
        "/characters?offset=3": characters.list_character_views("default", offset=3),
        "/turns/1?limit=140": reports.get_turn_view("default", 1, limit=140),
        f"{address}/replay?offset=5&limit=20": [moves.format_open_position(step) for step in steps[5:25]],
    }.items():
        answer = api.request("GET", path)
        assert answer.content == dump_json(expected), path
        assert (answer["Content-Type"], int(answer["Content-Length"])) == ("application/json", len(answer.content))


def test_djangos_test_client_reads_a_large_answer_like_a_small_one(client, db):
    add_maps(0, 2)
    answer = client.get("/game-manager")
    assert answer.streaming
    assert [each["name"] for each in answer.json()] == ["Map 0", "Map 1"]
    assert len(answer.content) == int(answer["Content-Length"])


def test_an_answer_that_is_dropped_unclosed_gives_its_room_back():
    before = spools._bytes_on_disk
    answer = respond_with_list(RequestFactory().get("/"), range(500))
    assert spools._bytes_on_disk == before + int(answer["Content-Length"])
    del answer
    gc.collect()
    assert spools._bytes_on_disk == before
