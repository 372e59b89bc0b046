"""The table: picking cards, following the opponent, and every page in each language, theme and width."""

import pytest

from tests.browser.checks import assert_sound, expect
from tests.browser.jaipur_table import deal, list_picks, open_game, pick, press_play
from tests.hosting.everything import NAME
from tests.servers import new_server


def test_a_selection_and_the_focus_survive_the_opponents_move(visit, server):
    game = open_game(server)
    page = visit(f"/jaipur{game}/players/1/")
    pick(page, "market", "gold", "gold")
    pick(page, "own", "cloth")
    expect(page.locator("#play")).to_have_text("To exchange, pick 1 more card to give.")
    pick(page, "own", "camel")
    expect(page.locator("#play")).to_have_text("On your turn: Exchange 1 cloth and 1 camel for 2 gold")

    server.call("POST", f"{game}/players/0/take-camels")
    expect(page.locator("#play")).to_have_text("Exchange 1 cloth and 1 camel for 2 gold")
    expect(page.locator("#announcer")).to_have_text("Your opponent took 3 camels. Your turn")
    expect(page.locator("#pick-herd-0")).to_be_focused()
    expect(page.locator(".market .fresh")).to_have_count(3)
    assert page.title().startswith("● Your turn")
    page.keyboard.press("Enter")
    expect(page.locator("#log [aria-current]")).to_have_text("You exchanged 1 cloth and 1 camel for 2 gold.")
    assert list_picks(page) == []


def test_a_picked_card_that_the_opponent_takes_gives_way_to_its_twin(visit, server):
    game = open_game(server)
    page = visit(f"/jaipur{game}/players/1/")
    page.emulate_media(reduced_motion="no-preference")
    pick(page, "market", "gold")
    server.call("POST", f"{game}/players/0/take-good", {"good": "gold"})
    expect(page.locator("#play")).to_have_text("Take 1 gold")
    expect(page.locator(".flying")).to_have_count(0)
    assert list_picks(page) == ["market gold"]


def test_camels_go_together_a_hint_picks_cards_and_resigning_asks_first(visit, server):
    page = visit(f"/jaipur{open_game(server)}/players/0/")
    pick(page, "market", "gold")
    page.locator("#pick-market-0").press("Space")
    assert list_picks(page) == ["market camel"] * 3
    page.keyboard.press("Escape")
    assert list_picks(page) == []

    page.get_by_role("button", name="Hint").click()
    press_play(page)
    expect(page.locator("#status")).to_have_text("Opponent’s turn")
    for answer in ("Cancel", "Resign"):
        page.locator("#resign").click()
        page.get_by_role("dialog").get_by_role("button", name=answer).click()
    expect(page.locator("#count")).to_contain_text("You resigned.")
    expect(page.locator("#count")).to_be_focused()


def test_on_a_short_phone_the_whole_mat_and_the_button_are_in_view(visit, server):
    page = visit("/jaipur/", width=360)
    page.set_viewport_size({"width": 360, "height": 660})
    page.goto(f"/jaipur{open_game(server)}/players/1/")
    for part in (".far", ".near", "#play"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    herd, bar = (page.locator(part).bounding_box() for part in (".near .herd", ".move-bar"))
    assert herd["y"] + herd["height"] <= bar["y"]


def test_a_spectator_follows_the_game_and_is_told_when_it_is_deleted(visit, server):
    game = open_game(server)
    spectator, player = visit(f"/jaipur{game}/", expected=["404"]), visit(f"/jaipur{game}/players/0/", expected=["404"])
    pick(player, "market", "camel")
    press_play(player)
    expect(spectator.locator("#last-move")).to_have_text("Player 0 took 3 camels.")
    expect(spectator.locator(".hand [data-card], .pick, .points")).to_have_count(0)
    player.get_by_role("button", name="Delete").click()
    player.get_by_role("dialog").get_by_role("button", name="Delete").click()
    player.wait_for_url("**/jaipur/")
    expect(spectator.locator("h1")).to_have_text("This game was deleted")
    expect(spectator.locator(".mat")).to_have_count(0)


def test_the_game_resumes_after_a_reload_and_after_a_restart(visit):
    with new_server() as site:
        page = deal(visit("/jaipur/", site=site, expected=["net::ERR_"]), "Medium bot")
        page.reload()
        pick(page, "market", "camel")
        site.kill()
        expect(page.locator("#offline")).to_be_visible()
        site.start()
        expect(page.locator("#offline")).to_be_hidden()
        press_play(page)
        expect(page.locator("#last-move")).to_contain_text("The bot")
        page.close()


@pytest.mark.parametrize(("width", "dark", "locale"), [(360, False, "fr-FR"), (1280, True, "en-GB")])
def test_every_page_is_sound_and_names_stay_text(visit, server, width, dark, locale):
    name = NAME + "W" * 50
    playing, ended = open_game(server, name, rounds=3), open_game(server, name)
    server.call("POST", f"{playing}/players/0/take-camels")
    server.call("POST", f"{ended}/players/0/resign")
    page = visit("/jaipur/", width=width, dark=dark, locale=locale)
    for path in ("/", f"{playing}/", f"{ended}/players/0/", f"{ended}/replay/", f"{playing}/players/1/"):
        page.goto(f"/jaipur{path}")
        expect(page.get_by_text(name).first).to_be_visible()
        assert_sound(page)
    server.call("POST", f"{playing}/players/1/take-good", {"good": "gold"})
    expect(page.locator("#log li")).to_have_count(2)
    expect(page.locator("h1")).to_have_text(name)
