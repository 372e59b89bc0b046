"""Adding characters, their losses and their elimination."""

from urllib.parse import quote

import pytest

BOB = {"name": "Bob", "type": "hamster", "salary": 100}
NOT_FOUND = {"error": "CHARACTER_NOT_FOUND", "description": "Character not found."}


def test_a_character_enters_on_the_next_turn(game):
    game.post("/characters", BOB)
    for path in ("/characters/Bob", "/hamstagram/Bob", "/rattedin/Bob"):
        assert game.api.call(404, "GET", path) == NOT_FOUND
    assert game.api.call(200, "POST", "/turn") == {"turnNumber": 1}
    answer = game.api.request("GET", "/characters/Bob")
    assert answer.content == b'{"name":"Bob","type":"hamster","reputationScore":75,"bankBalance":1000}'
    assert game.hamstagram("Bob") == {"username": "Bob", "nbFollowers": 10000, "represent": [], "representedBy": ""}


@pytest.mark.parametrize("turns_between", [0, 1])
def test_a_second_character_of_the_same_name_is_ignored(game, turns_between):
    game.add("hamster", "Bob")
    game.play(turns_between)
    game.add("rat", "Bob")
    game.play()
    assert [one["type"] for one in game.get("/characters")] == ["hamster"]
    assert game.list_sentences("additionIgnored") == ["A second Bob was turned away: that name is already in play."]


def test_names_are_case_sensitive(game):
    game.add("rat", "Bob", "bob")
    game.play()
    assert game.names() == ["Bob", "bob"]
    assert game.api.call(404, "GET", "/characters/BOB") == NOT_FOUND


def test_each_turn_takes_its_toll_until_turn_eleven(game):
    game.add("chinchilla", "Bob")
    game.play(2)
    assert game.character("Bob") == {"name": "Bob", "type": "chinchilla", "reputationScore": 69, "bankBalance": 900}
    assert game.hamstagram("Bob")["nbFollowers"] == 9400
    game.play(8)
    assert game.character("Bob")["bankBalance"] == 100
    game.play()
    for path in ("/characters/Bob", "/hamstagram/Bob", "/rattedin/Bob"):
        assert game.api.call(404, "GET", path) == NOT_FOUND
    assert game.list_sentences() == ["Bob was eliminated: no money left."]


def test_a_name_freed_by_an_elimination_can_enter_in_the_same_turn(game):
    game.add("hamster", "Bob")
    game.play(10)
    game.add("rat", "Bob")
    game.play()
    assert game.character("Bob") == {"name": "Bob", "type": "rat", "reputationScore": 75, "bankBalance": 1000}


def test_a_rat_is_not_on_hamstagram_nor_a_hamster_on_rattedin(game):
    game.add("rat", "Rat")
    game.add("hamster", "Hamster")
    game.play()
    assert game.api.call(404, "GET", "/hamstagram/Rat") == game.api.call(404, "GET", "/rattedin/Hamster") == NOT_FOUND


@pytest.mark.parametrize(
    ("body", "code", "description"),
    [
        *(
            ({"type": type, "salary": 0}, "INVALID_TYPE", "Invalid type.")
            for type in (None, "", "surmulot", 1, ["rat"])
        ),
        *(
            ({"type": "rat", "salary": salary}, "INVALID_SALARY", "Salary must be > 0.")
            for salary in (None, 0, -200, 1.5, True, "lots", [1], -(10**30))
        ),
        *(
            (BOB | {"salary": salary}, "INVALID_SALARY", "Salary must be at most 1000000000.")
            for salary in (10**9 + 1, 1e30, str(10**30))
        ),
        (BOB | {"name": None}, "INVALID_NAME", "“name” is not a valid name: it is missing."),
        (BOB | {"name": "a/b"}, "INVALID_NAME", "“name” is not a valid name: it holds a slash."),
        ("Bob", "INVALID_JSON", "The body must be a JSON object, or an array of them."),
    ],
)
def test_type_then_salary_then_name_is_checked(game, body, code, description):
    assert game.refused(400, code, "POST", "/characters", body) == description
    assert game.get("/queue") == []


def test_input_is_read_as_people_type_it(game):
    game.post("/characters/", {"name": " Zoe\u0301 ", "type": " HAMSTER ", "salary": "5.0", "age": 3})
    assert game.get("/queue") == [{"kind": "character", "name": "Zoé", "type": "hamster", "salary": 5}]
    game.play()
    assert game.character("Zoe\u0301 ")["name"] == "Zoé"


@pytest.mark.parametrize("name", ["%s %(a)s ?#.", "'\"\\N\\t,{}", "NULL", "007", "🐹" * 100, "request", "a\u2028b"])
def test_a_name_stays_text_through_every_statement(game, name):
    game.add("rat", name, "Other")
    game.play()
    game.add("hamster", name)
    game.ask("Other", name)
    game.play()
    assert game.rattedin("Other")["contacts"] == [name]
    assert (game.character(name)["type"], game.names()) == ("rat", [name, "Other"])


@pytest.mark.parametrize("name", ["\x00", " ", "x" * 101])
def test_what_cannot_be_a_name_is_not_found(game, name):
    for path in ("/characters/", "/hamstagram/", "/rattedin/"):
        assert game.api.call(404, "GET", path + quote(name)) == NOT_FOUND
    assert game.api.call(404, "POST", f"/rattedin/{quote(name)}/request", {"username": "Bob"}) == NOT_FOUND


def test_an_array_is_queued_whole_or_not_at_all(game):
    bad = [BOB, BOB | {"salary": 0}]
    assert game.refused(400, "INVALID_SALARY", "POST", "/characters", bad) == "Item 2: Salary must be > 0."
    error = game.api.call(400, "POST", "/characters", [[]], {"Accept-Language": "fr"})
    assert (error["error"], error["description"][:8]) == ("INVALID_JSON", "Item 1: ")
    game.post("/characters", [])
    assert game.get("/queue") == []
    game.post("/characters", [BOB | {"name": "Zoe"}, BOB])
    game.play()
    assert game.names() == ["Zoe", "Bob"]


def test_the_list_takes_a_type_and_a_window(game):
    game.add("rat", "R3", "R1")
    game.add("hamster", "H")
    game.add("rat", "R2")
    game.play()
    assert [one["name"] for one in game.get("/characters?type=RAT&offset=1&limit=2")] == ["R1", "R2"]
    assert game.get(f"/characters?offset={2**63 - 1}&limit={2**63 - 1}") == []
    game.refused(400, "INVALID_OPTION", "GET", "/characters?type=mouse")


def test_a_repeated_key_has_no_second_effect(game):
    for _ in range(2):
        assert game.api.call(200, "POST", "/characters", BOB, {"Idempotency-Key": "a"}) is None
    assert len(game.get("/queue")) == 1
    for _ in range(2):
        assert game.api.call(200, "POST", "/turn", headers={"Idempotency-Key": "b"}) == {"turnNumber": 1}
    assert game.get("/worlds/default")["turnNumber"] == 1


@pytest.mark.parametrize(
    ("path", "code"),
    [("/characters", "INVALID_TYPE"), ("/rattedin/Rex/request", "INVALID_NAME"), ("/worlds", "INVALID_OPTION")],
)
def test_an_empty_body_is_called_empty(client, game, path, code):
    for body in ("", " \n"):
        answer = client.post(path, body, content_type="application/json")
        assert (answer.status_code, answer.json()["error"]) == (400, code)
        assert answer.json()["description"].startswith("The body is empty.")
    assert "empty" not in game.refused(400, code, "POST", path, {})
