"""A browser without a browser: the requests that the pages' scripts send."""

import html
import re

from django.test import Client


class Visitor:
    game = "jaipur"

    def __init__(self, account=None, language="en"):
        self.client = Client(headers={"Accept-Language": language})
        if account:
            self.client.force_login(account)

    def page(self, path, status=200):
        answer = self.client.get(path, headers={"Accept": "text/html"})
        assert answer.status_code == status, answer.content[:300]
        return answer.text

    def ask(self, method, path, body=None, **headers):
        send = getattr(self.client, method.lower())
        options = {} if body is None else {"data": body, "content_type": "application/json"}
        return send(path, headers={"Accept": "application/json", **headers}, **options)

    def call(self, method, path, body=None, **headers):
        answer = self.ask(method, path, body, **headers)
        assert answer.status_code == 200, answer.content[:300]
        return answer.get("HX-Redirect") or answer.json()

    def refusal(self, method, path, body=None, **headers):
        return self.ask(method, path, body, **headers).json()["error"]

    def start(self, **fields):
        """Start a game, and return the address of its table."""
        return self.client.post(f"/{self.game}/start/", fields)["HX-Redirect"]

    def follow(self, link, accept=True):
        return self.ask(
            "POST", f"/{self.game}/join/", {"fragment": "#" + link.partition("#")[2], "accept": accept}
        ).json()

    def link(self, table, button):
        """Return what a button of the table would copy, if the button is there."""
        match = re.search(rf'id="{button}"[^>]* data-copy="([^"]+)"', self.page(table))
        return match and html.unescape(match[1])


def seat_two_friends(account=None, **fields):
    """Return a host and a friend, each followed by the address of their table."""
    host, friend = Visitor(account), Visitor()
    table = host.start(**fields)
    return host, table, friend, friend.follow(host.link(table, "copy-invitation"))["table"]


def strip_markup(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())
