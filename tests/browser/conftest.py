import shutil

import pytest

# The headless shell comes first, since it opens a page in a fraction of the time.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    """One a module: while Playwright runs, Django refuses to use the database from this thread."""
    playwright = pytest.importorskip("playwright.sync_api", reason="browser tests need Playwright")
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("browser tests need Chromium on the PATH")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def visit(browser, server):
    """`visit(path)` opens a page in a browser of its own. A console error fails the test.

    Chromium also logs each refused request as an error: `expected` lists pieces of those that the test provokes.
    """
    contexts, errors = [], []

    def open_page(path, *, locale="en-GB", width=1280, dark=False, expected=(), site=server, **options):
        context = browser.new_context(
            base_url=site.url,
            locale=locale,
            viewport={"width": width, "height": 800},
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
            **options,
        )
        contexts.append(context)

        def note(message):
            if message.type == "error" and not any(piece in message.text for piece in expected):
                errors.append(f"{message.text} ({message.location['url']})")

        context.on("console", note)
        context.on("weberror", lambda event: errors.append(str(event.error)))
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
