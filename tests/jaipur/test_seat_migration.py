"""Each kind of private game of release 0.1.0 goes on. Its rows and tokens are made here as that release made them."""

import hashlib
import hmac
from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry

from club.models import Seat
from jaipur import rules
from jaipur.models import Game
from tests.jaipur.pages.visitors import Visitor
from tests.jaipur.test_tables import find_offer

pytestmark = pytest.mark.django_db
FIRST, SECOND = "a" * 32, "b" * 32


def hashed(token):
    return hashlib.sha256(token.encode()).hexdigest()


def derived(token, purpose):
    return hmac.digest(token.encode(), purpose.encode(), "sha256").hex()[:32]


def browser(game, token):
    visitor = Visitor()
    visitor.client.cookies[f"jaipur-{game.pk}-{hashed(token)[:6]}"] = token
    return visitor


def test_tokens_cookies_invitations_and_rematches_go_on(api, admin_user, monkeypatch):
    match = rules.new_match(1, Random(1))
    resigned = rules.dump_match(rules.play(match, 1, rules.Resign(), Random).match)

    def store(name, *tokens, **fields):
        fields |= {f"token_hash_{seat}": hashed(token) for seat, token in enumerate(tokens) if token}
        return Game.objects.create(
            name=name, private=True, owner=admin_user, **{"state": rules.dump_match(match)} | fields
        )

    by_api = store("api", FIRST, SECOND)
    store("bot", None, FIRST, bot_level="easy", bot_seat=0)
    inviting = store("inviting", FIRST, invitation_hash=hashed(derived(FIRST, "invitation")))
    store("joined", FIRST, SECOND, version=2)
    LogEntry.objects.log_actions(admin_user.pk, [store("reissued", FIRST, SECOND, version=2)], CHANGE)
    store("rematch", FIRST, SECOND, version=3)
    ended = store("ended", FIRST, SECOND, state=resigned, status="finished", move_count=1, version=4)
    offered = store("offered", previous=ended, version=2)
    Game.objects.filter(pk=offered.pk).update(token_hash_1=hashed(derived(FIRST, f"rematch/{offered.pk}")))
    stranded = store("stranded", None, FIRST, version=2)

    migration = import_module("jaipur.migrations.0004_seat_rows")
    monkeypatch.setattr(migration, "BATCH_SIZE", 4)
    migration.add_tables(apps, None)

    held = Seat.objects.filter(account=admin_user).values_list("table__name", "number")
    assert set(held) == {("bot", 1), ("inviting", 0), ("joined", 0)}
    assert list(Seat.objects.exclude(result="").order_by("number").values_list("result", flat=True)) == ["won", "lost"]
    assert not Game.objects.filter(table=None).exists()
    api.call(200, "POST", f"/games/{by_api.pk}/players/0/take-camels", headers={"X-Seat-Token": FIRST})
    assert "Your turn" in browser(by_api, SECOND).page("/jaipur/")
    assert Visitor().follow(f"#{inviting.pk}.{derived(FIRST, 'invitation')}")["table"].endswith("/players/1/")
    friend = browser(ended, SECOND)
    friend.page(friend.call("POST", find_offer(friend, "/jaipur/")))
    token = {"X-Seat-Token": derived(SECOND, f"rematch/{offered.pk}")}
    api.call(200, "GET", f"/games/{offered.pk}/players/0", headers=token)
    link = browser(stranded, FIRST).link(f"/jaipur/games/{stranded.pk}/players/1/", "copy-invitation")
    assert Visitor().follow(link)["table"].endswith("/players/0/")
