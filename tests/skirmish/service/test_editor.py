"""What Skirmish adds to the pages of the map editor, which knows nothing of it."""

import re

from django.apps import apps

from tests.servers import ROOT
from tests.skirmish.games import CROWD, DUEL, store_map


def test_play_opens_the_lobby_with_the_map_of_its_card_even_a_hidden_one(api, client):
    keys = [store_map(api, DUEL, isVisible=False), store_map(api, CROWD, isVisible=True)]
    links = re.findall(r'href="([^"#]+)#new-game"', client.get("/maps/?order=name").text)
    for key, link in zip(keys, links, strict=True):
        assert re.findall(r'name="map" value="(\w+)"[^>]* checked', client.get(link).text) == [key]


def test_the_gallery_and_the_editor_work_without_skirmish(api, client, monkeypatch):
    pages = {"/maps/": "#new-game", f"/maps/{store_map(api)}/": "static/skirmish/"}
    assert all(addition in client.get(path).text for path, addition in pages.items())
    monkeypatch.setattr("mapeditor.pages.additions.get_games", lambda: [apps.get_app_config("mapeditor")])
    for path, addition in pages.items():
        page = client.get(path).text
        assert (DUEL.name in page, addition in page, "playtest" in page) == (True, False, False)


def test_the_map_editor_never_names_skirmish():
    sources = [path for path in ROOT.glob("mapeditor/**/*") if path.suffix in (".py", ".html", ".js", ".css")]
    assert sources
    assert [path for path in sources if "skirmish" in path.read_text().lower()] == []
