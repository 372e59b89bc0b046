"""Actions and lawsuits, in a career world."""

import pytest


@pytest.fixture
def town(career):
    career.add("chinchilla", "Greta", salary=10)
    career.add("hamster", "Hugo", "Iris")
    career.add("rat", "lex", "Zed", salary=50)
    career.ask("Greta", "lex")
    career.ask("Greta", "Zed")
    career.play()
    return career


def list_lawyers(game):
    return [(each["characterName"], each["lawyerName"]) for each in game.get("/lawsuits")]


@pytest.mark.parametrize(
    ("body", "code", "text"),
    [
        ({"actionCode": "XX"}, "INVALID_ACTION_CODE", "The action code is invalid."),
        ({"actionCode": "RS"}, "INVALID_NAME", "Invalid name."),
        ({"actionCode": "RS", "from": "a", "to": 1}, "INVALID_NAME", "Invalid name."),
    ],
)
def test_a_bad_action_is_refused(career, body, code, text):
    assert career.refused(400, code, "POST", "/actions", body) == text
    assert career.get("/queue") == []


@pytest.mark.parametrize("target", [{}, {"to": None}, {"to": ""}, {"to": " "}])
def test_no_target_can_be_written_in_several_ways(career, target):
    career.post("/actions", {"from": " Hugo", "actionCode": "rs "} | target)
    assert career.get("/queue") == [{"kind": "action", "from": "Hugo", "to": None, "actionCode": "RS"}]


def test_only_a_kept_action_blocks_a_sender_or_a_target(town):
    town.act("Nobody", "PO", "Greta")
    town.act("Hugo", "FR", "Greta")
    town.act("Hugo", "FR", "Iris")
    town.act("Hugo", "FR", "Zed")
    town.act("Iris", "FR", "Zed")
    town.act("Zed", "SC")
    town.play()
    assert list_lawyers(town) == [("Hugo", None), ("Iris", None)]
    assert town.list_sentences("actionIgnored") == [
        "The action of Nobody (promotion) was ignored: Nobody is not in play.",
        "The action of Hugo (false rumour) was ignored: Greta was already a target this turn.",
        "The action of Hugo (false rumour) was ignored: Hugo already had an action this turn.",
        "The action of Zed (scandal) was ignored: it needs a target.",
    ]


def test_a_reality_show_pays_and_benches_an_agent_for_two_turns(town):
    town.act("Greta", "RS")
    town.play()
    assert town.list_sentences("actionTaken") == [
        "Greta went on a reality show: Greta earned $50,000, lost 10 reputation, gained 8,000 followers "
        "and is out of work until turn 4."
    ]
    for clients in ([], [], ["Hugo", "Iris"]):
        assert town.hamstagram("Greta")["represent"] == clients
        town.play()


def test_rumours_hurt_more_each_time_and_bar_a_complaint(town):
    for reputation in (64, 48, 27):
        town.act("Hugo", "FR", "Iris")
        town.play()
        assert town.character("Iris")["reputationScore"] == reputation
    town.act("Hugo", "PL", "Iris")
    town.play()
    assert town.list_sentences("actionFailed") == [
        "The action of Hugo (harassment complaint) failed: Hugo once spread a false rumour."
    ]
    assert town.get("/lawsuits")[-1]["actionCode"] == "PL"


def test_a_complaint_cuts_contacts_both_ways(town):
    town.act("Hugo", "PL", "Greta")
    town.play()
    assert town.hamstagram("Greta")["nbFollowers"] == 2820
    assert town.rattedin("Greta")["contacts"] == town.rattedin("Zed")["contacts"] == []


def test_a_lawyer_is_hired_by_code_point_then_paid_and_released(town):
    town.act("Hugo", "SC", "Iris")
    town.play()
    assert town.get("/lawsuits") == [{"turnNumber": 2, "characterName": "Hugo", "actionCode": "SC", "lawyerName": None}]
    town.play()
    assert (list_lawyers(town), town.rattedin("Zed")["status"]) == ([("Hugo", "Zed")], "busy")
    town.play()
    assert (list_lawyers(town), town.rattedin("Zed")["status"]) == ([], "openToWork")
    assert (town.character("Zed")["bankBalance"], town.character("Hugo")["nbLawsuits"]) == (750, 0)


def test_the_poorest_hires_first(town):
    town.act("Hugo", "RS")
    town.play()
    town.act("Hugo", "FR", "lex")
    town.act("Iris", "FR", "Greta")
    town.play(2)
    assert list_lawyers(town) == [("Hugo", "lex"), ("Iris", "Zed")]


@pytest.mark.parametrize(("code", "lawyer"), [("RS", "Zed"), ("FR", None)])
def test_a_lawyer_keeps_its_client_when_out_of_work_but_not_when_sued(town, code, lawyer):
    town.act("Hugo", "FR", "Iris")
    town.play()
    town.act("Zed", code, "Iris")
    town.play()
    assert list_lawyers(town)[0] == ("Hugo", lawyer)


def test_money_outlasts_turn_eleven_but_reputation_does_not(career):
    career.add("hamster", "Hugo", "Iris", salary=5000)
    career.propose("Sawdust")
    career.play(11)
    assert career.character("Hugo")["reputationScore"] == 15
    career.play()
    assert career.list_sentences()[0] == "Hugo was eliminated: reputation down to 9."
