"""A seat that is taken again after a lost answer goes to the same browser, and to no other."""

import pytest

from core.models import StoredAnswer
from jaipur.models import Game
from tests.jaipur.pages.visitors import Visitor

pytestmark = pytest.mark.django_db


def open_browser(secret, account=None):
    """Return a visitor who has a CSRF cookie and no seat, as a browser does whose answer was lost."""
    visitor = Visitor(account)
    visitor.client.cookies["csrftoken"] = secret * 32
    return visitor


def deal(visitor, key="1"):
    return visitor.client.post("/jaipur/start/", headers={"Idempotency-Key": key, "HX-Request": "true"})


def get_token(answer):
    (token,) = (cookie.value for name, cookie in answer.cookies.items() if name.startswith("jaipur-"))
    return token


def test_a_deal_sent_again_gives_the_same_seat_and_no_token_is_stored():
    first, again = deal(open_browser("a")), deal(open_browser("a"))
    assert (again["HX-Redirect"], get_token(again)) == (first["HX-Redirect"], get_token(first))
    assert Game.objects.count() == 1
    assert get_token(first) not in repr([*StoredAnswer.objects.values(), *Game.objects.values()])
    assert get_token(deal(open_browser("a"), key="2")) != get_token(first)


def test_a_deal_sent_again_after_a_new_login_gives_the_same_seat(admin_user):
    assert get_token(deal(open_browser("a", admin_user))) == get_token(deal(open_browser("b", admin_user)))


@pytest.mark.parametrize("has_cookie", [True, False])
def test_a_weak_key_gives_another_browser_nothing(has_cookie):
    owner, other = (open_browser(secret) if has_cookie else Visitor() for secret in "ab")
    table = deal(owner)["HX-Redirect"]
    assert deal(other).json()["error"] == "SEAT_TOKEN_REQUIRED"
    other.page(table, 403)
    owner.page(table)


def test_a_used_invitation_gives_its_seat_again_only_to_the_browser_that_accepted_it(admin_user):
    host = open_browser("a", admin_user)
    table = host.start()
    invitation = host.link(table, "copy-invitation")
    seat = open_browser("b", admin_user).follow(invitation)["table"]
    friend = open_browser("b", admin_user)
    assert friend.follow(invitation, accept=False) == {"table": seat}
    friend.page(seat)
    assert host.follow(invitation) == {"table": table}
    host.page(seat, 403)
    assert open_browser("c").follow(invitation)["error"] == "LINK_NOT_VALID"


def test_a_deletion_sent_again_ends_in_the_lobby():
    player = Visitor()
    address = player.start().replace("players/0", "delete")
    assert [player.call("POST", address) for _ in range(2)] == ["/jaipur/"] * 2
    assert not Game.objects.exists()
