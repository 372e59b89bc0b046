import json
from io import BytesIO

import pytest
from django.contrib.auth.models import User
from django.test import Client
from PIL import Image

from mapeditor.art import ITEM_KINDS
from mapeditor.models import Map
from mapeditor.pages import labels
from mapeditor.pages.gallery import PAGE_SIZE
from mapeditor.rules import Rule, Tile
from tests.mapeditor.builders import map_body, open_field

pytestmark = pytest.mark.django_db

KEY = "65f0c0ffee0ddba11ad5eed5"
SCRIPT = {"Accept": "application/json"}


def list_names(answer):
    return [stored.name for stored in answer.context["page"]]


def post_map(client, path, body, **headers):
    return client.post(path, json.dumps(body), "application/json", headers=SCRIPT | headers)


def test_the_gallery_takes_two_queries_whatever_it_holds(client, save, django_assert_num_queries):
    for number in range(PAGE_SIZE + 1):
        save(name=f"Map {number}")
    with django_assert_num_queries(2) as queries:
        assert len(list_names(client.get("/maps/"))) == PAGE_SIZE
    assert not any("layout" in query["sql"] or "picture" in query["sql"] for query in queries)
    assert list_names(client.get("/maps/?page=2")) == ["Map 0"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["Zoo", "Écluse", "100% yard"]),
        ("q=+ECLUSE+", ["Écluse"]),
        ("q=%25", ["100% yard"]),
        ("q=lions+zoo", ["Zoo"]),
        ("size=15", ["Écluse"]),
        ("mode=ctf", ["Écluse", "100% yard"]),
        ("mode=classic", ["Zoo"]),
        ("visible=true", ["100% yard"]),
        ("visible=false&order=name", ["Écluse", "Zoo"]),
        ("size=99999999999999999999&mode=x&order=x&page=x", ["Zoo", "Écluse", "100% yard"]),
    ],
)
def test_search_filters_and_order(client, save, query, expected):
    save(name="100% yard", isVisible=True)
    save(open_field(15), name="Écluse", mode="ctf")
    save(name="Zoo", description="Lions.", mode="Normal")
    assert list_names(client.get(f"/maps/?{query}")) == expected


def test_names_sort_as_people_sort_them(client, save):
    names = ["alice", "Amande", "Amande 2", "Amande 19", "Éclair", "Zoé"]
    for name in reversed(names):
        save(name=name)
    assert list_names(client.get("/maps/?order=name")) == names


def test_a_list_is_sent_again_only_if_it_has_changed(client, save):
    key = save()["_id"]
    headers = {"If-None-Match": client.get("/maps/")["ETag"]}
    assert client.get("/maps/?page=1&q=&order=recent", headers=headers).status_code == 304
    client.post("/maps/", {"action": "show", "key": key})
    assert client.get("/maps/", headers=headers).status_code == 200


@pytest.mark.parametrize("action", ["show", "hide", "duplicate", "delete"])
def test_a_button_of_a_deleted_map_says_so(client, action):
    assert "That map has been deleted." in client.post("/maps/", {"action": action, "key": KEY}).text


def test_the_fairest_come_first(client, save):
    save(["S*......*S", *["." * 10] * 9], name="Even", mode="classic")
    save(name="Uneven")
    assert list_names(client.get("/maps/?order=balance")) == ["Even", "Uneven"]


@pytest.mark.parametrize(
    ("name", "copies"),
    [("Keep", ["Keep (2)", "Keep (3)"]), ("Keep (2)", ["Keep (3)"]), ("k" * 100, ["k" * 96 + " (2)"])],
)
def test_a_copy_is_hidden_and_takes_the_first_free_number(client, save, name, copies):
    key = save(name=name, isVisible=True)["_id"]
    for _ in copies:
        client.post("/maps/", {"action": "duplicate", "key": key})
    assert [stored.name for stored in Map.objects.filter(visible=False).order_by("id")] == copies


def test_a_button_pressed_twice_does_not_undo_itself(client, save):
    key = save()["_id"]
    for action in ("show", "show", "samples", "samples"):
        client.post("/maps/", {"action": action, "key": key})
    assert Map.objects.filter(visible=True).count() == 4


def test_only_its_owner_changes_a_map_from_the_pages(protected, api_of, client):
    answer = api_of("ada").request("PUT", "/game-manager", map_body(_id=KEY))
    client.force_login(User.objects.create_user("bob"))
    for action in ("show", "hide", "delete"):
        assert client.post("/maps/", {"action": action, "key": KEY}).status_code == 403
    assert post_map(client, f"/maps/{KEY}/save/", map_body(), **{"If-Match": answer["ETag"]}).status_code == 403
    client.post("/maps/", {"action": "duplicate", "key": KEY})
    assert list(Map.objects.order_by("id").values_list("owner__username", "version")) == [("ada", 1), ("bob", 1)]


@pytest.mark.parametrize("path", ["/maps/", "/maps/copies/", f"/maps/{KEY}/save/"])
def test_a_write_needs_the_csrf_token(path):
    assert post_map(Client(enforce_csrf_checks=True), path, map_body()).json()["error"] == "CSRF_FAILED"


def test_a_first_save_never_overwrites(client):
    assert post_map(client, f"/maps/{KEY}/save/", map_body()).json()["_id"] == KEY
    assert post_map(client, f"/maps/{KEY}/save/", map_body(name="Other tab")).status_code == 412
    assert Map.objects.get().name == "Keep"


@pytest.mark.parametrize("path", ["/maps/copies/", f"/maps/{KEY}/save/"])
@pytest.mark.parametrize(("fields", "code"), [({"name": ""}, "NAME_MISSING"), ({"grid": 1}, "MALFORMED")])
def test_the_pages_store_only_valid_maps(client, path, fields, code):
    assert post_map(client, path, map_body(**fields)).json()["error"] == code
    assert not Map.objects.exists()


@pytest.mark.parametrize("path", [f"{KEY}/", f"{KEY}/history/", "nonsense/?new=10", "samples/11.png"])
def test_what_is_not_there_is_404(client, path):
    assert client.get(f"/maps/{path}").status_code == 404


def test_an_address_that_holds_no_id_cannot_be_saved_to(client):
    assert post_map(client, "/maps/nonsense/save/", map_body()).status_code == 404
    assert not Map.objects.exists()


def test_the_empty_gallery_can_show_each_sample(client):
    for size in (10, 15, 20):
        assert Image.open(BytesIO(client.get(f"/maps/samples/{size}.png").content)).size == (360, 360)


def test_the_editor_names_every_rule_tile_and_item():
    assert (set(labels.RULES), set(labels.TILES)) == ({*Rule, "MALFORMED"}, set(Tile))
    assert tuple(labels.ITEMS) == ITEM_KINDS
