"""What goes wrong for real people: lost answers, hanging requests, and sessions that end."""

# Chromium and htmx log these when a request fails. Give them to `visit` as `expected`.
NETWORK_ERRORS = ["ERR_", "htmx:"]
LOGIN_ERRORS = ["401"]


def lose_next_answer(page, pattern):
    """The server gets the next request that matches, and does it, but its answer never reaches the page."""

    lost = []

    def lose(route):
        # The read through which the page follows changes may have the same address.
        if lost or "if-none-match" in route.request.headers:
            return route.fallback()
        lost.append(route)
        route.fetch(max_redirects=0)
        return route.abort()

    page.route(pattern, lose)


def hold_requests(page, pattern):
    """Return a list that fills with the requests that match. Each hangs until its `continue_()` is called."""
    routes = []
    page.route(pattern, lambda route: routes.append(route))
    return routes


def stop_following(page):
    """The page hears of no change until `page.unroute_all()`, as if its waiting read had silently died."""
    held = []
    page.route(
        "**/*", lambda route: held.append(route) if "if-none-match" in route.request.headers else route.fallback()
    )
    with page.expect_request(lambda request: "if-none-match" in request.headers):
        page.evaluate("dispatchEvent(new Event('focus'))")
    while not held:  # A route that the test adds next must not catch this read.
        page.evaluate("null")


def log_in(page, name, password):
    """Fill the login page, or the shell's login dialog."""
    form = page.locator("form", has=page.get_by_label("Password")).last
    form.get_by_label("Username").fill(name)
    form.get_by_label("Password").fill(password)
    form.get_by_role("button", name="Log in").click()


def end_session(page):
    page.context.clear_cookies(name="sessionid")
