"""What the pages send. `tests/browser` plays them."""

import html
import re
from urllib.parse import quote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rongeurs import demo
from rongeurs.models import World
from rongeurs.pages import chart
from rongeurs.pages.wording import TOPIC_BY_KIND
from rongeurs.rules.events import Kind
from rongeurs.selectors import ties
from tests.rongeurs.games import Game

pytestmark = pytest.mark.django_db
DEFAULT = "/rongeurs/worlds/default/"
STUDIO = "/rongeurs/worlds/studio/"
VIEWS = ["", "cast/", "chronicle/", "queue/", "movies/", "lawsuits/"]
HTMX = {"HX-Request": "true"}


def list_cast_names(client, query, world=DEFAULT):
    return [member.name for member in client.get(f"{world}cast/?{query}").context["members"]]


def read_drawn_ties(answer):
    graph = answer.context["picture"].graph
    names = {member.pk: member.name for member in graph.members}
    return {(names[tie.one], tie.kind, names[tie.other]) for tie in graph.ties}


def test_an_empty_world_says_what_to_do_next(client, career):
    hints = ["Pick a dozen", "Nobody is in play", "is blank", "Nothing is waiting", "Propose one", "court is quiet"]
    for view, hint in zip(VIEWS, hints, strict=True):
        assert hint in client.get(STUDIO + view).text


@pytest.mark.parametrize("view", ["movies/", "lawsuits/", "forecast/"])
def test_a_classic_world_has_no_career_pages(client, view):
    assert "plays the classic rules" in client.get(DEFAULT + view).text
    assert DEFAULT + view not in client.get(DEFAULT).text


def test_the_cast_sorts_by_each_column_both_ways(client, game):
    game.add("hamster", "Cleo", salary=20)
    game.play(2)
    game.add("rat", "Abel", salary=30)
    game.play()
    game.add("chinchilla", "Bea", salary=10)
    game.play()
    orders = {"": "CAB", "nonsense": "CAB", "name": "ABC", "-name": "CBA", "salary": "BCA", "-balance": "BAC"}
    orders |= {"reputation": "CAB", "left": "CAB", "-left": "BAC", "followers": "CBA", "-followers": "BCA"}
    assert {sort: "".join(name[0] for name in list_cast_names(client, f"sort={sort}")) for sort in orders} == orders


def test_names_sort_and_are_found_as_people_read_them(client, game):
    names = ["alice", "Amande 2", "Amande 19", "Amandes", "Éclair", "Œuf", "Zoé"]
    game.add("rat", *names[3:], *names[2::-1])
    game.play()
    assert list_cast_names(client, "sort=name") == names == list_cast_names(client, "sort=-name")[::-1]
    assert game.names() == [*names[3:], *names[2::-1]]
    searches = {"amande 1": ["Amande 19"], "2": ["Amande 2"], "0": [], "oeuf": ["Œuf"]}
    assert {text: list_cast_names(client, f"q={quote(text)}") for text in searches} == searches


def test_a_search_ignores_case_accents_and_spaces_and_takes_symbols_as_text(client, game):
    game.add("hamster", "Éclair", "eclat", "Ωμέγα", "a.b", "a%b [1]", "back\\slash")
    game.add("rat", "Déclic")
    game.play()
    searches = {
        " ECL ": ["Éclair", "eclat", "Déclic"],
        "e\u0301clai": ["Éclair"],
        "ωΜ": ["Ωμέγα"],
        ".": ["a.b"],
        "%b [": ["a%b [1]"],
        "\\": ["back\\slash"],
        "(": [],
        "e" * 500: [],
    }
    assert {text: list_cast_names(client, f"q={quote(text)}") for text in searches} == searches
    assert list_cast_names(client, "q=ecl&type=rat") == ["Déclic"]
    assert client.get(f"{DEFAULT}suggestions/?q=ecl&among=rattedin").json() == {"names": ["Déclic"]}


def test_turns_left_are_the_turns_until_elimination(client, career):
    """Each character runs out of something else: money under one fee or two, reputation, or followers."""
    career.add("chinchilla", "Ada", salary=130)
    career.add("chinchilla", "Max", salary=1)
    career.add("chinchilla", "Zed", salary=10**9)
    career.add("hamster", "Abe", "Al", "Mia", "Moe", "Mel", "Zoe")
    career.add("rat", "Rex", salary=250)
    career.ask("Ada", "Rex")
    career.play()
    assert list_cast_names(client, "near=on", STUDIO) == ["Zoe"]
    career.act("Abe", "PL", "Mia")
    career.act("Moe", "RS")
    career.play(2)
    members = client.get(f"{STUDIO}cast/").context["members"]
    forecast = {member.name: career.turn + member.turns_left for member in members if member.type == "hamster"}
    seen = {}
    while forecast.keys() - seen:
        career.play()
        seen |= dict.fromkeys(forecast.keys() - seen - {*career.names()}, career.turn)
    assert seen == forecast == {"Abe": 5, "Al": 6, "Mia": 6, "Moe": 10, "Mel": 11}


def test_a_small_world_is_drawn_whole_with_every_kind_of_tie(client, career):
    career.add("chinchilla", "Ada")
    career.add("hamster", "Bob")
    career.add("rat", "Rex", "Tom")
    career.ask("Rex", "Ada")
    career.ask("Tom", "Rex")
    career.play()
    career.act("Bob", "FR", "Tom")
    career.play(2)
    everything = {("Ada", "represents", "Bob"), ("Ada", "knows", "Rex"), ("Rex", "knows", "Tom")}
    assert read_drawn_ties(client.get(STUDIO)) == everything | {("Rex", "defends", "Bob")}
    assert read_drawn_ties(client.get(f"{STUDIO}cast/Tom/")) == {("Rex", "knows", "Tom")}


def test_a_large_world_is_drawn_and_listed_in_parts(client, game):
    actors = [f"Actor {number}" for number in range(ties.MAX_DRAWN_POPULATION)]
    game.add("hamster", *actors)
    game.add("chinchilla", "Ada & co")
    game.play()
    stage = client.get(DEFAULT)
    assert read_drawn_ties(stage) == {("Ada & co", "represents", name) for name in actors[: ties.MAX_NEIGHBOURS]}
    assert "Only the first clients" in stage.text
    assert ("Ada & co", "represents", actors[-1]) in read_drawn_ties(client.get(f"{DEFAULT}cast/{actors[-1]}/"))
    query = re.search(r'cast/\?(agent=[^"]*)">See them all', client.get(f"{DEFAULT}cast/Ada & co/").text)[1]
    assert list_cast_names(client, query) + list_cast_names(client, f"{query}&page=2") == actors


def test_the_chronicle_tells_any_turn_by_topic(client, game):
    game.add("rat", "Charlie")
    game.play()
    game.add("chinchilla", "Alice")
    game.ask("Charlie", "Alice")
    game.play(2)
    contacts = client.get(f"{DEFAULT}chronicle/?turn=2&topic=contacts").text
    assert "Alice refused Charlie: Charlie had 69 reputation and needed 75." in contacts
    assert "Alice entered" not in contacts
    asked = {"": 3, "x": 3, "-4": 1, "2": 2, "9" * 30: 3}
    assert {turn: client.get(f"{DEFAULT}chronicle/?turn={turn}").context["report"].number for turn in asked} == asked
    assert TOPIC_BY_KIND.keys() == set(Kind)


def test_the_chart_stacks_the_types_and_follows_the_turn_being_read(client, game):
    game.add("hamster", "A", "B", "C")
    game.add("rat", "D")
    game.play(chart.MAX_TURNS + 5)
    early = client.get(f"{DEFAULT}chronicle/?turn=1").context["chart"]
    assert [bar.report.population for bar in early.bars] == [4] * 10 + [0] * (chart.MAX_TURNS - 10)
    assert early.bars[0].slices == [("hamster", 54, 96), ("rat", 22, 32)]
    assert client.get(DEFAULT).context["chart"].bars[0].report.number == 6


def test_a_character_who_is_not_in_play_has_a_page_that_says_why(client, game):
    game.add("rat", "Rex")
    assert "waits in the queue" in client.get(f"{DEFAULT}cast/Rex/").text
    game.play(11)
    gone = client.get(f"{DEFAULT}cast/Rex/")
    assert gone.status_code == 404
    assert "Rex was eliminated: no money left." in gone.text


def test_productions_and_rankings_agree_with_the_api(client, api):
    demo.fill()
    game, address = Game(api, "demo-career"), "/rongeurs/worlds/demo-career/"
    movies = {movie["title"]: movie for movie in game.get("/movies")}
    posters = {group.stage: group.posters for group in client.get(f"{address}movies/").context["stage_groups"]}
    (auditions,), (filming,) = posters["auditions"], posters["filming"]
    assert auditions.candidates == len(movies[auditions.movie.title]["potentialCasting"]) > 2
    assert [actor.name for actor in filming.cast] == movies[filming.movie.title]["casting"]
    stage, everyone = client.get(address).context, game.get("/characters")
    by_wealth = sorted(everyone, key=lambda each: -each["bankBalance"])
    assert [member.name for member in stage["richest"]] == [each["name"] for each in by_wealth[:5]]
    posing = [each["name"] for each in everyone if each["type"] != "rat"]
    by_fame = sorted(posing, key=lambda name: -game.hamstagram(name)["nbFollowers"])
    assert [member.name for member in stage["most_famous"]] == by_fame[:5]


def test_names_stay_text_on_every_page(client, career):
    actor, agent, lawyer, title = (f"<x-{role} a=\"'>{{name}}%s?#" for role in "abcd")
    career.add("hamster", actor, "Bob")
    career.add("chinchilla", agent)
    career.add("rat", lawyer)
    career.ask(agent, lawyer)
    career.propose(title)
    career.play()
    career.act(actor, "FR", lawyer)
    career.play(2)
    career.act(agent, "SC", actor)
    name = quote(actor)
    views = [*VIEWS, *(f"cast/{quote(each)}/" for each in (actor, agent, lawyer, title))]
    views += [f"cast/?q={name}&agent={name}&knows={name}", f"forecast/?sender={name}&code=RS", "chronicle/?turn=1"]
    answers = [client.get(STUDIO + view) for view in views]
    answers.append(client.post(f"{STUDIO}queue/movie/", {"title": title, "type": "A"}))
    for answer in answers:
        assert "<x-" not in answer.text
        assert any(each in html.unescape(answer.text) for each in (actor, title))


def test_a_page_takes_no_query_a_character_and_reads_one_snapshot(client, career, transactional_db):
    def count_statements():
        counts = []
        for view in VIEWS:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(STUDIO + view).status_code == 200
            verbs = [query["sql"].split()[0] for query in queries]
            assert (verbs[0], verbs[-1], verbs.count("COMMIT")) == ("BEGIN", "COMMIT", 1)
            counts.append(len(verbs))
        return counts

    def grow(size):
        client.post(f"{STUDIO}queue/cast/", {"size": size})
        career.propose(f"Movie {size}")
        career.play()
        for name in career.names()[-size::4]:
            career.act(name, "FR", name)
        career.play()

    grow(8)
    few = count_statements()
    grow(28)
    assert all(now <= before + 1 for now, before in zip(count_statements(), few, strict=True))


def test_a_poll_takes_one_query_until_something_changes(client, game, django_assert_num_queries):
    def get_stamp():
        return client.get(DEFAULT)["ETag"]

    stamps = [get_stamp()]
    with django_assert_num_queries(1):
        assert client.get(DEFAULT, headers={"If-None-Match": stamps[0]}).status_code == 304
    for _ in range(2):
        game.post("/reset")
        game.add("rat", "Rex")
        stamps.append(get_stamp())
        game.play()
        stamps.append(get_stamp())
    assert len(set(stamps)) == 5
    assert client.get(DEFAULT, headers={"If-None-Match": stamps[2]}).status_code == 200


def test_only_its_owner_resets_or_deletes_a_world(client, protected, django_user_model):
    ada, bob = (django_user_model.objects.create_user(name) for name in ("ada", "bob"))
    client.force_login(ada)
    assert client.post("/rongeurs/new/", {"slug": " studio ", "ruleset": "career", "seed": ""})["HX-Redirect"] == STUDIO
    assert "Delete the world" in client.get(STUDIO).text
    client.force_login(bob)
    assert "Reset the world" not in client.get(STUDIO).text
    for action in ("reset/", "delete/"):
        assert client.post(STUDIO + action, headers=HTMX).json()["error"] == "NOT_OWNER"
    client.force_login(ada)
    client.post(f"{STUDIO}delete/")
    assert not World.objects.filter(slug="studio").exists()
