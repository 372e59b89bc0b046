"""RattedIn."""

import pytest


def test_a_request_waits_for_the_turn_and_links_both(game):
    game.add("chinchilla", "Alice")
    game.add("rat", "Charlie")
    game.play()
    game.ask("Charlie", "Alice")
    assert game.rattedin("Alice")["contacts"] == []
    assert game.get("/queue") == [{"kind": "contact", "from": "Charlie", "to": "Alice"}]
    game.play()
    assert game.rattedin("Alice") == {"username": "Alice", "status": "N/A", "contacts": ["Charlie"]}
    assert game.rattedin("Charlie") == {"username": "Charlie", "status": "openToWork", "contacts": ["Alice"]}


def test_a_chinchilla_refuses_a_lower_reputation_and_a_rat_refuses_nobody(game):
    game.add("rat", "Charlie")
    game.play()
    game.add("chinchilla", "Alice")
    game.add("rat", "Rex")
    game.play()
    game.ask("Charlie", "Alice")
    game.ask("Charlie", "Rex")
    game.play()
    assert game.rattedin("Charlie")["contacts"] == ["Rex"]
    assert game.list_sentences() == [
        "Alice refused Charlie: Charlie had 63 reputation and needed 69.",
        "Rex accepted Charlie as a contact.",
    ]


def test_a_request_counts_only_once_both_have_entered(game):
    game.add("rat", "Ann")
    game.ask("Ann", "Bea")
    game.add("rat", "Bea", "Cy")
    game.ask("Cy", "Bea")
    game.play()
    assert game.rattedin("Bea")["contacts"] == ["Cy"]
    assert game.list_sentences("contactIgnored") == [
        "The contact request from Ann to Bea was ignored: Bea is not in play."
    ]


@pytest.mark.parametrize(
    ("sender", "receiver", "why"),
    [
        ("Ann", "Ann", "nobody can be their own contact"),
        ("Ham", "Ann", "Ham is not on RattedIn"),
        ("Ann", "Ham", "Ham is not on RattedIn"),
        ("Ann", "Bea", "they are already contacts"),
        ("Bea", "Ann", "they are already contacts"),
    ],
)
@pytest.mark.parametrize("turns_between", [0, 1])
def test_a_request_that_cannot_count_is_reported(game, sender, receiver, why, turns_between):
    game.add("rat", "Ann", "Bea")
    game.add("hamster", "Ham")
    game.ask("Ann", "Bea")
    game.play(turns_between)
    game.ask(sender, receiver)
    game.play()
    assert game.rattedin("Ann")["contacts"] == ["Bea"]
    assert game.list_sentences("contactIgnored") == [
        f"The contact request from {sender} to {receiver} was ignored: {why}."
    ]


def test_contacts_are_listed_in_order_of_entry(game):
    game.add("rat", "Zoe", "Ned", "Joe", "Yan", "Bea")
    for name in ("Bea", "Ned", "Yan", "Zoe"):
        game.ask("Joe", name)
    game.play()
    assert game.rattedin("Joe")["contacts"] == ["Zoe", "Ned", "Yan", "Bea"]


def test_an_elimination_drops_contacts_and_requests_even_if_the_name_comes_back(game):
    game.add("rat", "Old")
    game.play()
    game.add("rat", "New")
    game.ask("New", "Old")
    game.play(9)
    game.add("rat", "Old")
    game.ask("New", "Old")
    game.play()
    assert game.rattedin("New")["contacts"] == game.rattedin("Old")["contacts"] == []
    assert game.list_sentences("contactIgnored") == [
        "The contact request from New to Old was ignored: Old was eliminated."
    ]


@pytest.mark.parametrize("body", [{}, {"username": ""}, {"username": 7}])
def test_a_bad_username_is_refused(game, body):
    game.refused(400, "INVALID_NAME", "POST", "/rattedin/Bob/request", body)
    assert game.get("/queue") == []
