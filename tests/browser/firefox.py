"""An ordinary Firefox, driven by Mozilla's Marionette, since Playwright needs a build of its own."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.servers import free_port

PREFERENCES = {
    # Marionette turns off most of Firefox's own services. No other can be reached, since no name is looked up.
    "app.normandy.enabled": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    # What a page gives to `console` goes to the log, and what Firefox itself gives does not.
    "browser.dom.window.dump.enabled": False,
    "devtools.console.stdout.chrome": False,
    "devtools.console.stdout.content": True,
    # Without a graphics card, each frame is drawn by the processor.
    "gfx.webrender.software": True,
    "layout.frame_rate": 20,
    "ui.prefersReducedMotion": 1,
}
TAKE_ERRORS = """
    const errors = Services.console.getMessageArray().filter(
        (each) => each instanceof Ci.nsIScriptError && each.flags === 0 && each.sourceName.startsWith("http"));
    Services.console.reset();
    return errors.map(String);
"""


@contextmanager
def open_firefox(folder):
    marionette = pytest.importorskip("marionette_driver.marionette", reason="Firefox tests need marionette-driver")
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        pytest.skip("Firefox tests need Firefox on the PATH")
    log = folder / "log"
    driver = marionette.Marionette(
        app="fxdesktop",
        bin=str(Path(path).resolve()),
        port=free_port(),
        headless=True,
        prefs=PREFERENCES,
        workspace=str(folder),
        gecko_log=str(log),
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=1000)
        with log.open(errors="replace") as lines:
            yield Firefox(driver, lines)
    finally:
        driver.cleanup()


class Firefox:
    def __init__(self, driver, log):
        self.driver, self.log = driver, log
        self.window = Window(driver, driver.current_window_handle)

    def take_errors(self):
        """Return what pages have thrown, logged as an error or had blocked, since the last call."""
        with self.driver.using_context("chrome"):
            errors = self.driver.execute_script(TAKE_ERRORS)
        return errors + [line.strip() for line in self.log.readlines() if line.startswith("console.error")]

    def forget(self):
        self.window.go("about:blank")
        with self.driver.using_context("chrome"):
            self.driver.execute_script("Services.cookies.removeAll()")

    @contextmanager
    def open_private_window(self):
        """Its cookies are its own, so it stands for a second person."""
        window = Window(self.driver, self.driver.open(type="window", private=True)["handle"])
        try:
            yield window
        finally:
            window.driver.close()
            self.driver.switch_to_window(self.window.handle)


class Window:
    """A method that acts on an element waits for the first visible one that has the selector and the text."""

    def __init__(self, driver, handle):
        self._driver, self.handle = driver, handle

    @property
    def driver(self):
        if self._driver.window != self.handle:
            self._driver.switch_to_window(self.handle)
        return self._driver

    def go(self, url):
        self.driver.navigate(url)

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", arguments, sandbox=None)

    def read_all(self, selector, expression):
        """Return the expression's value for `each` element."""
        return self.evaluate(f"[...document.querySelectorAll(arguments[0])].map((each) => {expression})", selector)

    def find(self, selector, text="", then=lambda element: element):
        from marionette_driver import Wait, errors

        def attempt(driver):
            if self.evaluate("document.readyState") != "complete":
                return None
            for element in driver.find_elements("css selector", selector):
                if text in element.get_property("textContent") and element.is_displayed():
                    return [then(element)]
            return None

        passing = (
            errors.ElementClickInterceptedException,
            errors.ElementNotInteractableException,
            errors.JavascriptException,  # The page was left while it was being asked.
            errors.NoSuchElementException,
            errors.StaleElementException,
        )
        wait = Wait(self.driver, timeout=30, ignored_exceptions=passing)
        return wait.until(attempt, message=f"no {selector} with {text!r}")[0]

    def click(self, selector, text=""):
        self.find(selector, text, lambda element: element.click())

    def press(self, button):
        self.click("button", button)

    def type(self, selector, text):
        self.find(selector, then=lambda element: element.send_keys(text))

    def point(self, first, *others):
        """Press the mouse on whatever is drawn at the middle of an element, and drag it over the others."""
        start, *rest = map(self.find, (first, *others))
        self.evaluate("arguments[0].scrollIntoView({ block: 'center' })", start)
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=start).pointer_down()
        for element in rest:
            mouse.pointer_move(0, 0, origin=element)
        mouse.pointer_up().perform()

    def log_in(self, name, password):
        self.type("main [name=username]", name)
        self.type("main [name=password]", password)
        self.click("main button", "Log in")
        self.find("button", "Log out")
