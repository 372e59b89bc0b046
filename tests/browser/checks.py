"""What browser tests assert with. Playwright is imported late, so that a machine without it skips these tests."""


def expect(target):
    from playwright import sync_api

    return sync_api.expect(target)


def assert_sound(page):
    """No serious fault of accessibility, and nothing that makes the page scroll sideways."""
    from axe_playwright_python.sync_playwright import Axe

    violations = Axe().run(page).response["violations"]
    serious = [
        (fault["id"], [node["html"][:120] for node in fault["nodes"][:3]])
        for fault in violations
        if fault["impact"] in ("serious", "critical")
    ]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") <= 0
