import json
from dataclasses import replace
from random import Random

import pytest
from django.utils import translation

from grader.engine import grade
from grader.specs import get_spec
from grader.specs.jaipur.leaks import find_leak
from jaipur import rules
from jaipur.rules import Card, Player
from tests.grader.jaipur_student import JaipurStudent
from tests.grader.kit import assert_full_marks, grade_ludotheque, grade_student, listening, paste, stories_with

SPEC = get_spec("jaipur")
MOVES = {"take-good", "exchange", "take-camels", "sell"}
# These bugs show only late in a game, so it is another story's play that meets them.
LATE_BUGS = {
    "eleven camels in the deck",
    "the deck lacks two leather",
    "take-good leaves its draw in the deck",
    "take-camels leaves its draw in the deck",
}
# These bugs are in the way of other stories. Each may block the stories beside it, and fails none of them.
SPREADING_BUGS = {
    "list shows whole games": set(),
    "view shows the deck": set(),
    "view shows the bonus values": set(),
    "a wrong gold token": set(),
    "eight cards in hand": set(),
    "always the first herd": MOVES | {"end"},
    "seats are swapped": MOVES | {"end"},
    "games share their tokens": {"sell", "end"},
    "games share their bonus piles": set(),
    "take-good is not saved": {"end"},
    "camels go to player 0": {"end"},
    "lowest token first": {"end"},
    "two piles end it": set(),
    **{bug: {"end"} for bug in sorted(LATE_BUGS)},
}


def keep_stories(*ids):
    """A whole grading plays a dozen games to their end, which is too slow to repeat for each bug."""
    return replace(SPEC, stories=tuple(story for story in SPEC.stories if story.id in ids))


def find_failure(student, url=None):
    story = student.BUGS[next(iter(student.switches))]
    result = grade(keep_stories(story), url) if url else grade_student(student, keep_stories(story))
    return stories_with("failed", result)[story].failure


@pytest.mark.parametrize("bug", [bug for bug in JaipurStudent.BUGS if bug not in SPREADING_BUGS])
def test_a_bug_fails_its_story(bug):
    assert find_failure(JaipurStudent(bug)).fault is None


@pytest.mark.parametrize(("bug", "may_block"), SPREADING_BUGS.items())
def test_a_bug_in_the_way_of_other_stories_fails_only_its_own(bug, may_block):
    spec = replace(SPEC, stories=tuple(replace(s, generate=None) if s.id == "end" else s for s in SPEC.stories))
    result = grade_student(JaipurStudent(bug), spec)
    assert set(stories_with("failed", result)) == {JaipurStudent.BUGS[bug]}
    assert set(stories_with("blocked", result)) <= may_block


@pytest.mark.parametrize("switches", [JaipurStudent.VARIATIONS[::2], JaipurStudent.VARIATIONS[1::2]])
def test_a_correct_server_gets_full_marks(switches):
    assert_full_marks(grade_student(JaipurStudent(*switches)))


def test_ludotheque_gets_full_marks_without_a_note_and_keeps_its_own_games(db, client, monkeypatch):
    deals = Random(0)
    monkeypatch.setattr("jaipur.services.games.make_deal_generator", lambda *_: deals)
    client.post("/games", {"name": "Graded"}, "application/json")
    (game,) = client.get("/games?status=all").json()
    result = grade_ludotheque("jaipur")
    assert_full_marks(result)
    assert (result.score, result.notes, [note for story in result.stories for note in story.notes]) == (12, (), [])
    assert client.get("/games?status=all").json() == [game]


@pytest.mark.parametrize(
    ("hand", "data", "request_body", "is_leak"),
    [
        ("diamonds gold silver", {"error": "Sell two diamonds, gold or silver."}, "", False),
        ("gold gold silver", {"error": "No gold, gold, silver."}, '{"take": ["gold", "gold", "silver"]}', False),
        ("gold gold silver", {"error": "No gold, gold, silver."}, '{"good": "gold"}', True),
        ("gold gold silver", {"other": [{"type": "silver"}, {"type": "gold"}, {"type": "gold"}]}, "", True),
        ("gold", {"won": [3, 2, 1, 3, 2, 1, 2]}, "", False),
        ("gold", {"pile": [4, 6, 5, 4, 6, 5]}, "", True),
    ],
)
def test_a_likeness_by_chance_is_no_secret(hand, data, request_body, is_leak):
    players = Player((), 5, tokens=(3, 2, 1, 3, 2, 1, 2)), Player(tuple(map(Card, hand.split())), 0)
    position = rules.deal(Random(0))._replace(market=(Card.CAMEL,) * 5, players=players)
    assert bool(find_leak(data, position, 0, request_body)) == is_leak


def test_another_reading_is_a_note():
    result = grade_student(JaipurStudent("refuses a short sale"), keep_stories("sell"))
    notes = stories_with("passed", result)["sell"].notes
    assert notes == ("The server refuses to sell more cards than tokens are left. Ludotheque sells.",)


@pytest.mark.parametrize("done", [1, 2, 4, 5, 6, 7])
def test_a_student_gets_the_marks_of_the_stories_done_so_far(done):
    routes = list(JaipurStudent.ROUTES)
    stories = ["create", "list", "delete", "read", "take-good", "exchange", "take-camels", "sell"]
    result = grade_student(JaipurStudent(without=routes[done:]))
    assert set(stories_with("passed", result)) == set(stories[:done])
    assert "end" in stories_with("blocked", result)


def test_selling_and_ending_need_no_exchange():
    student = JaipurStudent(without=["POST /games/{id}/players/{player}/exchange"])
    assert_full_marks(grade_student(student, keep_stories("sell", "end")))


@pytest.mark.parametrize(
    ("bug", "status", "is_shown"),
    [
        ("one for one", 200, lambda before, body, after: len(body["take"]) == len(body["give"]) == 1),
        ("eight cards in hand", 200, lambda before, body, after: len(after["hand"]) == 8),
        ("no bonus for three", 200, lambda before, body, after: before["bonusTokens"] == after["bonusTokens"]),
        ("take-camels accepts any player", 200, lambda before, body, after: after["currentPlayerIndex"] == 1),
        ("a full hand takes no camels", 400, lambda before, body, after: len(before["hand"]) == 7),
    ],
)
def test_the_lines_of_a_failure_find_a_like_position_in_new_games(bug, status, is_shown):
    student = JaipurStudent(bug)
    with listening(student) as server:
        failure = find_failure(student, server.url)
        assert student.games == {}
        paste(failure.curl)
    before, (_, path, body, got, after) = student.log[-2][-1], student.log[-1]
    assert (path.split("/")[-1], got) == (student.BUGS[bug], status)
    assert is_shown(json.loads(before), body, json.loads(after))


def test_the_lines_of_a_move_after_the_end_play_a_whole_game(monkeypatch):
    student = JaipurStudent("take-good after the end")
    with listening(student) as server:
        failure = find_failure(student, server.url)
        # Each pasted turn starts three processes, so piles of one token keep the game short.
        monkeypatch.setattr("tests.grader.jaipur_student.TOKENS", {good.value: [1] for good in rules.GOODS})
        paste(failure.curl)
    assert "winnerIndex" in json.loads(student.log[-2][-1])
    assert (student.log[-1][1].split("/")[-1], student.log[-1][3]) == ("take-good", 200)


def test_a_game_that_cannot_be_played_again_is_left_on_the_server_and_explained():
    student = JaipurStudent("the loser wins")
    with listening(student) as server, translation.override("fr"):
        failure = find_failure(student, server.url)
        views = [json.loads(line) for line in paste(failure.curl).splitlines()]
    assert list(student.games) == [views[0]["id"]]
    assert [{"winnerIndex": view["winnerIndex"]} for view in views] == [json.loads(failure.got)] * 2
    assert "Le joueur 1 a un enclos de" in failure.why
    assert "ne peut pas être rejouée" in failure.why
