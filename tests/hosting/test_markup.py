"""Names that hold markup, quotes and SQL stay text, on every page that a link leads to, the admin's included."""

from collections import Counter
from html.parser import HTMLParser
from urllib.parse import quote, unquote, urljoin, urlsplit

import pytest
from django.contrib import admin
from django.urls import resolve, reverse

from core.games import get_games
from tests.hosting.everything import NAME, store_everything
from tests.hosting.logins import session_headers

PAGES_A_ROUTE = 6


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.links, self.attributes, self.text = [], set(), ""
        self.hidden = []  # such as a new map's exports, whose links lead nowhere until it is saved
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.attributes.update(name for name, _ in attributes)
        if tag in self.hidden or (not self.hidden and tag != "input" and "hidden" in dict(attributes)):
            self.hidden.append(tag)
        if not self.hidden:
            self.links += [value for name, value in attributes if name in ("href", "hx-get") and value]

    def handle_endtag(self, tag):
        if tag in self.hidden:
            self.hidden.pop()

    def handle_data(self, data):
        self.text += data


def crawl(site, headers, starts):
    waiting, seen, visits = list(starts), set(starts), Counter()
    while waiting:
        address = waiting.pop(0)
        path = urlsplit(address).path
        if path.startswith("/static/"):
            assert site.request("GET", path).ok, path
            continue
        view = resolve(unquote(path)).route
        visits[view, "?" in address] += 1
        if visits[view, "?" in address] > PAGES_A_ROUTE:
            continue
        answer = site.request("GET", address, headers=headers)
        yield address, answer
        links = [answer.headers["Location"]] if answer.is_redirect else []
        if "text/html" in answer.headers.get("Content-Type", ""):
            links += Page(answer.text).links
        found = [urljoin(address, link).partition("#")[0] for link in links]
        waiting += [link for link in dict.fromkeys(found) if link.startswith("/") and link not in seen]
        seen.update(found)


@pytest.fixture(scope="module")
def site(server):
    store_everything(server)
    return server


@pytest.mark.parametrize("language", ["en", "fr"])
def test_names_stay_text_on_every_page_and_in_every_header(site, language):
    headers = session_headers(site) | {"Accept": "text/html", "Accept-Language": language}
    lists = [
        reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist") for model in admin.site._registry
    ]
    showing = set()
    for address, answer in crawl(site, headers, ["/", *(f"{path}?q={quote(NAME)}" for path in lists)]):
        assert answer.status_code < 400, address
        assert not any("<img" in value for value in answer.headers.values()), address
        if "text/html" in answer.headers.get("Content-Type", ""):
            page = Page(answer.text)
            assert "onerror" not in page.attributes, address
            assert "&lt;img" not in page.text, f"{address} escapes twice"
            if NAME in page.text:
                showing.add(address)
    places = [place for game in get_games() for place in (f"/{game.slug}/", f"/admin/{game.label}/")]
    assert [place for place in places if not any(address.startswith(place) for address in showing)] == []
