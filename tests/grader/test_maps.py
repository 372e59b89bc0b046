import json
from dataclasses import replace
from random import Random

import pytest

from grader.engine import grade
from grader.specs import get_spec
from grader.specs.maps import cases
from grader.specs.maps.drafts import Body, draw, list_broken_rules
from grader.specs.maps.script import EXPANDER
from mapeditor.rules import SIZES, Mode, Rule
from tests.grader.kit import (
    NO_SHRINKING,
    assert_caught,
    assert_full_marks,
    assert_reproduces,
    grade_student,
    paste,
    stories_with,
)
from tests.grader.maps_student import MapsStudent

RULES = {"name", "description", "start-points", "items", "flag", "doors", "floor", "reachable", "missing-text"}
STORAGE = {"list", "read", "update", "invalid-save", "unique-name", "visibility", "toggle", "delete"}
# A story may be blocked only by a bug in something that it cannot do without.
DEPENDENTS = {
    "reasons come with 200": {*RULES, "reasons", "unique-name"},
    "empty name accepted": {"missing-text"},
    "description needed in classic only": {"missing-text"},
    "creation answers 200": {"update"},
    "grid saved transposed": {"update"},
    "nothing is saved": STORAGE,
    "new map replaces the last": STORAGE,
    "starts are not saved": {"update"},
    "reading drops the grid": {"update"},
    "hidden maps cannot be read": {"update", "delete"},
}
# A whole grading takes a second, so only the bugs that reach furthest are graded on every story.
FAR_REACHING = [
    "verifying saves",
    "reasons come with 200",
    "one more item needed",
    "open doors block",
    "nothing is saved",
    "new map replaces the last",
    "reading drops the grid",
]
PREREQUISITES = {
    "reachable": ["doors"],
    "update": ["start-points", "items", "flag"],
    "unique-name": ["verify"],
    "toggle": ["visibility"],
}
# The two other ways of telling maps apart cannot go with these.
LIBERTIES = [each for each in MapsStudent.VARIATIONS if each not in ("an id means an update", "keyed by name")]


def narrow_spec(monkeypatch, story):
    """Have the kit grade only this story, and those whose passing it relies on."""
    spec, kept = get_spec("maps"), {"verify-only", story, *PREREQUISITES.get(story, ())}
    stories = tuple(each for each in spec.stories if each.id in kept)
    monkeypatch.setattr("tests.grader.kit.get_spec", lambda _: replace(spec, stories=stories))


@pytest.mark.parametrize(("bug", "story"), MapsStudent.BUGS.items())
def test_a_bug_fails_its_own_story_and_no_other(bug, story, monkeypatch):
    if bug not in FAR_REACHING:
        narrow_spec(monkeypatch, story)
    assert_caught(MapsStudent, bug, may_block=DEPENDENTS.get(bug, ()), limits=NO_SHRINKING)


@pytest.mark.parametrize(
    "switches",
    [
        (),
        LIBERTIES,
        ("strict schema", "only floor is floor", "closed doors block"),
        ("an id means an update", "bare successes"),
        ("keyed by name", "names ignore case"),
    ],
)
def test_a_correct_server_gets_full_marks_and_is_left_empty(switches):
    student = MapsStudent(*switches)
    result = grade_student(student, seed=len(switches))
    assert_full_marks(result)
    assert (student.maps, result.notes) == ([], ())


def test_ludotheque_gets_full_marks_twice_and_keeps_its_own_maps(server):
    server.call("PUT", "/game-manager", Body(draw().with_name("grade-1-1v")))
    for seed in range(2):
        result = grade(get_spec("maps"), server.url, seed=seed)
        assert_full_marks(result)
        notes = [note for story in result.stories for note in story.notes]
        assert (result.score, result.notes) == (21, ())
        assert notes == ["The server holds maps, so the 404 of an empty list was not checked."]
    assert [game_map["name"] for game_map in server.call("GET", "/game-manager")] == ["grade-1-1v"]


@pytest.mark.parametrize(
    ("rule", "maps"),
    [
        (Rule.NAME_MISSING, lambda: cases.list_empty_texts("name")),
        (Rule.DESCRIPTION_MISSING, lambda: cases.list_empty_texts("description")),
        (Rule.START_POINTS, cases.list_starts),
        (Rule.NOT_ENOUGH_ITEMS, cases.list_items),
        (Rule.FLAG_MISSING, cases.list_flags),
        (Rule.DOOR_MISPLACED, cases.list_doors),
        (Rule.NOT_ENOUGH_FLOOR, cases.list_floors),
        (Rule.UNREACHABLE_TILES, cases.list_regions),
        (Rule.DOOR_MISPLACED, lambda: [case for seed in range(5) for case in cases.generate_doors(Random(seed))]),
        (Rule.UNREACHABLE_TILES, lambda: [case for seed in range(5) for case in cases.generate_regions(Random(seed))]),
    ],
)
def test_the_maps_of_a_rule_break_it_alone_in_every_size(rule, maps):
    drafts = [case.draft for case in maps()]
    assert {list_broken_rules(draft) for draft in drafts} == {(), (rule,)}
    assert {draft.size for draft in drafts if list_broken_rules(draft)} == set(SIZES)


def test_the_shell_function_sends_what_the_grader_sent():
    marks = {(1, col): mark for col, mark in enumerate("#Dowi")}
    body = Body(draw(15, marks, Mode.CTF).with_name("été"))
    assert json.loads(paste([EXPANDER, f"expand_map '{json.dumps(body.outline)}'"])) == body


@pytest.mark.parametrize(("bug", "count"), [("diagonal steps", 1), ("update answers 200", 2), ("toggle only shows", 4)])
def test_a_failure_has_the_fewest_requests_and_its_lines_reproduce_it(bug, count, monkeypatch):
    narrow_spec(monkeypatch, MapsStudent.BUGS[bug])
    failure = assert_reproduces(MapsStudent, bug)
    assert len(failure.requests) == count
    assert len("\n".join(failure.curl)) < 2500


def test_the_lines_use_the_id_that_the_server_drew(monkeypatch):
    class Drawing(MapsStudent):
        def __init__(self, bug):
            super().__init__(bug, "draws its ids", "bare successes")

    narrow_spec(monkeypatch, "update")
    assert [each.method for each in assert_reproduces(Drawing, "own name is taken").requests] == ["PUT", "GET", "PUT"]


def test_verification_alone_gets_its_marks():
    result = grade_student(MapsStudent(without=list(MapsStudent.ROUTES)[1:]))
    assert set(stories_with("passed", result)) == {*RULES, "verify", "verify-only", "reasons"}
    assert set(stories_with("failed", result)) == {"create"}
    assert {story.blocked_by for story in stories_with("blocked", result).values()} == {"PUT /game-manager", "create"}


def test_storage_alone_gets_its_marks():
    result = grade_student(MapsStudent(without=["POST /game-manager/verify"]))
    assert set(stories_with("passed", result)) == {*STORAGE, "create"}
    assert set(stories_with("failed", result)) == {"verify"}


def test_a_server_that_cannot_read_or_delete_gets_the_same_marks_twice():
    student = MapsStudent("draws its ids", without=["GET /game-manager/{name}", "DELETE /game-manager/{name}"])
    for _ in range(2):
        assert set(stories_with("failed", grade_student(student))) == {"read", "delete"}
