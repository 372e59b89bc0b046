import re
import secrets
from urllib.parse import quote

import pytest

from tests.browser.checks import assert_sound, expect
from tests.browser.mishaps import hold_requests

REFUSED = ["status of 40", "Error Code 40"]


@pytest.fixture
def new_world(server):
    """Return a function that stores a world in which a cast has entered, and gives its slug."""

    def create(ruleset="classic", **cast):
        slug = secrets.token_hex(4)
        server.call("POST", "/worlds", {"slug": slug, "ruleset": ruleset})
        if cast:
            entrants = [{"name": name, "type": type, "salary": 10} for type, names in cast.items() for name in names]
            server.call("POST", f"/worlds/{slug}/characters", entrants)
            server.call("POST", f"/worlds/{slug}/turn")
        return slug

    return create


def build_url(slug, view=""):
    return f"/rongeurs/worlds/{slug}/{view}"


def get_button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_tab(page, name):
    with page.expect_navigation():
        page.locator(".tabs").get_by_role("link", name=name).click()


def fill_form(page, summary, choice=None, **fields):
    """Fill one of the desk's forms, and return it."""
    form = page.locator(".desk details", has=page.get_by_text(summary, exact=True))
    if form.get_attribute("open") is None:
        form.locator("summary").click()
    if choice:
        form.get_by_role("radio", name=choice).check()
    for name, value in fields.items():
        form.locator(f"[name={name}]").fill(value)
    return form


def submit_form(page, summary, choice=None, **fields):
    form = fill_form(page, summary, choice, **fields)
    form.get_by_role("button").click()
    expect(form.get_by_role("status")).to_contain_text(next(iter(fields.values())))


def play_until(page, turn):
    for number in range(int(page.locator("#scoreboard").get_attribute("data-turn")) + 1, turn + 1):
        expect(page.locator("#play.htmx-request")).to_have_count(0)
        page.locator("#play").click()
        expect(page.locator(".turn")).to_have_text(f"Turn {number}")


def test_a_cast_from_entry_to_elimination(visit):
    page = visit("/rongeurs/")
    page.get_by_role("radio", name="Classic").check()
    page.get_by_label("Name of the world").fill("hollyhutch")
    with page.expect_navigation():
        get_button(page, "Create the world").click()
    view = page.locator("#view")
    expect(view).to_contain_text("The stage is empty")

    for type, name in (("Hamster", "Bob"), ("Chinchilla", "Alice"), ("Rat", "Charlie")):
        submit_form(page, "Add a character", type, name=name)
    submit_form(page, "Send a contact request", sender="Charlie", receiver="Alice")
    expect(page.locator("#waiting li")).to_have_count(4)
    play_until(page, 1)
    expect(view).to_contain_text("Bob signed with Alice: the only offer.")
    expect(page.locator("#waiting li")).to_have_count(0)
    expect(page.locator(".picture [data-tie]")).to_have_count(2)
    expect(page.locator("#play")).to_be_focused()

    with page.expect_navigation():
        page.locator(".picture").get_by_role("link", name="Alice").locator(".face").click()
    expect(page.locator("#hamstagram")).to_contain_text(re.compile("10,000 followers.*Bob", re.S))
    expect(page.locator("#rattedin")).to_contain_text("Charlie")
    open_tab(page, "Cast")
    play_until(page, 10)
    expect(view.get_by_text("1 turn left")).to_have_count(3)
    with page.expect_navigation():
        view.get_by_role("link", name="Bob").click()
    play_until(page, 11)
    expect(view).to_contain_text("Bob was eliminated: no money left.")
    open_tab(page, "Chronicle")
    expect(view.get_by_text("was eliminated")).to_have_count(3)
    expect(page.locator(".chart rect")).to_have_count(30)

    get_button(page, "Reset the world").click()
    get_button(page, "Reset").click()
    expect(page.locator(".turn")).to_have_text("Turn 0")


def test_an_actor_outlives_turn_11_and_a_lawsuit_is_seen_through(visit, new_world):
    slug = new_world("career", hamster=["Bob", "Cleo", "Dan"], chinchilla=["Alice"], rat=["Rex"])
    page = visit(build_url(slug, "lawsuits/"))
    view = page.locator("#view")
    submit_form(page, "Propose a movie", title="Cheeks")
    submit_form(page, "Send a contact request", sender="Alice", receiver="Rex")
    form = fill_form(page, "Take an action", "False rumour", sender="Dan", target="Cleo")
    expect(form.locator("#forecast")).to_contain_text("Dan spread a false rumour about Cleo: Cleo lost 5 reputation.")
    submit_form(page, "Take an action", sender="Dan")
    play_until(page, 2)
    expect(view.locator("tbody tr", has_text="Dan")).to_contain_text("no lawyer yet")
    play_until(page, 3)
    expect(view.locator("tbody tr", has_text="Dan")).to_contain_text("Rex")
    play_until(page, 4)
    expect(view).to_contain_text("The court is quiet")
    open_tab(page, "Chronicle")
    expect(view).to_contain_text("Rex settled the lawsuit of turn 2 against Dan")

    open_tab(page, "Movies")
    expect(page.locator("#stage-filming")).to_contain_text(re.compile("Cheeks.*Bob.*Cleo", re.S))
    play_until(page, 7)
    expect(page.locator("#stage-done")).to_contain_text("Cheeks")
    open_tab(page, "Overview")
    play_until(page, 11)
    expect(page.locator("#richest li").first).to_contain_text("Bob")
    expect(page.locator(".picture").get_by_role("link", name="Dan")).to_have_count(0)


def test_the_timer_follows_the_player_and_spares_what_is_being_typed(visit, new_world, server):
    slug = new_world(rat=["Rex"])
    page = visit(build_url(slug))
    page.get_by_label("Time between turns").select_option("1")
    get_button(page, "Timer").click()
    expect(get_button(page, "Timer")).to_have_attribute("aria-pressed", "true")
    open_tab(page, "Cast")
    expect(get_button(page, "Timer")).to_have_attribute("aria-pressed", "true")
    name = fill_form(page, "Add a character", name="Half a na").get_by_label("Name")
    for _ in range(2):
        expect(page.locator(".turn")).not_to_have_text(page.locator(".turn").inner_text())
    expect(name).to_have_value("Half a na")
    expect(name).to_be_focused()
    get_button(page, "Timer").click()
    expect(get_button(page, "Timer")).to_have_attribute("aria-pressed", "false")
    world = server.call("GET", f"/worlds/{slug}")
    assert "everySeconds" not in world
    expect(page.locator(".turn")).to_have_text(f"Turn {world['turnNumber']}")


def test_every_visitor_sees_the_timer_and_can_set_it(visit, new_world, server):
    slug = new_world()
    ada, bob = visit(build_url(slug)), visit(build_url(slug, "queue/"))
    server.call("PATCH", f"/worlds/{slug}", {"everySeconds": 3600})
    for page in (ada, bob):
        expect(get_button(page, "Timer")).to_have_attribute("aria-pressed", "true")
        expect(page.locator("#pace")).to_have_value("3600")
    held = hold_requests(ada, "**/timer/")
    with ada.expect_request("**/timer/"):
        ada.locator("#pace").select_option("10")
    ada.locator("#pace").select_option("30")
    with ada.expect_request("**/timer/"):
        held.pop().continue_()
    expect(bob.locator("#pace")).to_have_value("10")
    expect(ada.locator("#pace")).to_have_value("30")
    held.pop().continue_()
    expect(bob.locator("#pace")).to_have_value("30")
    get_button(bob, "Timer").click()
    expect(get_button(ada, "Timer")).to_have_attribute("aria-pressed", "false")


def test_a_search_is_kept_through_a_sort_and_a_turn_played_elsewhere(visit, new_world, server):
    slug = new_world(hamster=["Éclair", "Bob", "Declan"])
    page = visit(build_url(slug, "cast/"))
    names = page.locator("tbody .rodent")
    page.get_by_label("Search by name").fill("ecl")
    expect(names).to_have_text(["Éclair", "Declan"])
    server.call("POST", f"/worlds/{slug}/characters", {"name": "Aecl", "type": "rat", "salary": 1})
    names.first.focus()
    server.call("POST", f"/worlds/{slug}/turn")
    expect(names).to_have_text(["Éclair", "Declan", "Aecl"])
    expect(names.first).to_be_focused()
    page.get_by_role("link", name="Name", exact=True).click()
    expect(names).to_have_text(["Aecl", "Declan", "Éclair"])


def test_the_desk_suggests_names_and_shows_a_refusal_beside_its_form(visit, new_world):
    page = visit(build_url(new_world(hamster=["Bob"], rat=["Boris", "Rex"])), expected=REFUSED)
    form = fill_form(page, "Send a contact request", sender="a/b", receiver="bo")
    expect(page.locator("#names option")).to_have_count(1)
    expect(page.locator("#names option")).to_have_attribute("value", "Boris")
    form.get_by_role("button").click()
    expect(form.get_by_role("alert")).to_have_text("“Who asks” is not a valid name: it holds a slash.")
    expect(form.get_by_label("Who is asked")).to_have_value("bo")


def test_a_random_cast_enters_and_its_world_is_deleted(visit, new_world):
    slug = new_world()
    page = visit(build_url(slug), expected=REFUSED)  # A poll may find the world gone.
    get_button(page, "Pick a dozen").click()
    expect(page.locator("#view")).to_contain_text("waiting in the wings")
    play_until(page, 1)
    expect(page.locator(".picture a")).to_have_count(12)
    get_button(page, "Delete the world").click()
    get_button(page, "Delete").click()
    expect(page.get_by_role("heading", name="Worlds")).to_be_visible()
    expect(page.get_by_role("link", name=slug)).to_have_count(0)


@pytest.mark.parametrize("look", [{"width": 360, "dark": True, "locale": "fr-FR"}, {}], ids=["phone", "desktop"])
def test_every_page_is_sound_with_the_longest_names(visit, new_world, server, look):
    actor, agent, lawyer = (f'<i>"{letter * 96}' for letter in "WMN")
    slug = new_world("career", hamster=[actor, "Bob", "Cleo"], chinchilla=[agent], rat=[lawyer])
    server.call("POST", f"/worlds/{slug}/rattedin/{quote(lawyer)}/request", {"username": agent})
    server.call("POST", f"/worlds/{slug}/movies", {"title": actor, "type": "A"})
    for sender in ("Bob", "Bob", "Bob", actor):
        server.call("POST", f"/worlds/{slug}/turn")
        server.call("POST", f"/worlds/{slug}/actions", {"from": sender, "to": lawyer, "actionCode": "FR"})
    page = visit("/rongeurs/", **look)
    assert_sound(page)
    for view in ("", "cast/", f"cast/{quote(agent)}/", f"cast/{quote(actor)}/", "chronicle/", "movies/", "lawsuits/"):
        page.goto(build_url(slug, view))
        expect(page.locator("main i")).to_have_count(0)
        assert_sound(page)


def test_the_cast_is_sorted_as_people_read(visit, new_world):
    page = visit(build_url(new_world(rat=["Zoé", "Amande 19", "Éclair", "alice", "Amande 2"]), "cast/"))
    page.get_by_role("link", name="Name", exact=True).click()
    expect(page.locator("tbody .rodent")).to_have_text(["alice", "Amande 2", "Amande 19", "Éclair", "Zoé"])


def test_a_movie_is_told_by_name_from_its_auditions_to_the_archives(visit, new_world, server):
    slug = new_world("career", hamster=["Hugo", "Iris", "Jules", "Kim"])
    server.call("POST", f"/worlds/{slug}/movies", {"title": "Up", "type": "B"})
    server.call("POST", f"/worlds/{slug}/actions", {"from": "Kim", "actionCode": "RS"})
    page = visit(build_url(slug))
    view = page.locator("#view")
    play_until(page, 2)
    expect(view).to_contain_text(re.compile(r"Kim earned \$[\d,]+, lost 10 reputation"))
    play_until(page, 3)
    expect(view).to_contain_text("“Up” opened auditions (candidates: Hugo, Iris and Jules).")
    play_until(page, 7)
    expect(view).to_contain_text(re.compile(r"Hugo earned \$[\d,]+ from “Up”"))
    expect(view).not_to_contain_text("Nothing to report")
    for _ in range(8):
        server.call("POST", f"/worlds/{slug}/turn")
    open_tab(page, "Movies")
    expect(page.locator("#stage-done .eliminated bdi")).to_have_text(["Hugo", "Iris"])
