"""Finding things in the admin, and what its log says."""

from tests.browser.checks import expect
from tests.browser.mishaps import log_in


def test_a_search_ignores_accents_and_the_log_holds_only_what_was_done(visit, server):
    server.call("POST", "/characters", [{"name": name, "type": "rat", "salary": 1} for name in ("Éclair", "Bob")])
    page = visit("/admin/rongeurs/world/1/change/")
    log_in(page, "admin", server.admin_password)
    news = page.locator(".messagelist")
    page.get_by_role("button", name="Play a turn").click()
    expect(news).to_contain_text("Turn 1 was played")

    page.goto("/admin/rongeurs/character/")
    page.locator("#searchbar").fill("eclair")
    page.keyboard.press("Enter")
    expect(page.locator("#result_list tbody tr")).to_have_count(1)
    expect(page.locator("#result_list tbody tr")).to_contain_text("Éclair")

    page.goto("/admin/rongeurs/world/1/change/")
    page.get_by_role("button", name="Reset").click()
    page.locator("[name=confirmed]").click()
    expect(news).to_contain_text("was reset")

    page.goto("/admin/rongeurs/world/")
    page.locator(".action-select").check()
    page.locator("[name=action]").select_option("delete_selected")
    page.locator("[name=index]").click()
    page.get_by_role("button", name="Yes, I’m sure").click()
    expect(news).to_contain_text("cannot be deleted")
    page.goto("/admin/rongeurs/world/1/history/")
    expect(page.locator("#change-history tbody td:last-child")).to_have_text(
        ["Turn 1 was played in “default”.", "“default” was reset."]
    )
