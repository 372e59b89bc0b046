from dataclasses import replace

import pytest

from grader.engine import Limits, Scenario
from grader.specs import get_spec
from tests.grader.kit import (
    assert_full_marks,
    assert_reproduces,
    grade_ludotheque,
    grade_student,
    stories_with,
)
from tests.grader.rongeurs_career_student import CAREER_BUGS, CAREER_VARIATIONS, CareerStudent
from tests.grader.rongeurs_student import RongeursStudent

BUGS = [(RongeursStudent, bug) for bug in RongeursStudent.BUGS] + [(CareerStudent, bug) for bug in CAREER_BUGS]
NO_SHRINKING = Limits(shrink_requests=0)


def keep_only(name, *ids):
    """Return the spec with its other stories passing unplayed, which takes a fraction of the time."""
    spec, nothing = get_spec(name), [Scenario(lambda session, steps: None)]
    ids = ("enter", *ids)  # A route counts as missing until it has found something.
    stories = (story if story.id in ids else replace(story, scenarios=nothing, generate=None) for story in spec.stories)
    return replace(spec, stories=tuple(stories))


def list_notes(result):
    return [note for story in result.stories for note in story.notes]


@pytest.mark.parametrize(("student", "bug"), BUGS)
def test_a_bug_fails_its_own_story(student, bug):
    story = student.BUGS[bug]
    result = grade_student(student(bug), keep_only(student.SPEC, story), limits=NO_SHRINKING)
    assert set(stories_with("failed", result)) == {story}


@pytest.mark.parametrize(
    ("student", "bug", "blocked"),
    [
        (RongeursStudent, "reset keeps the count", set()),
        (RongeursStudent, "adding answers 201", set()),
        (RongeursStudent, "unknown character is 400", set()),
        (RongeursStudent, "lookup ignores case", {"own-accounts"}),
        (RongeursStudent, "duplicate replaces", {"ignored-addition", "own-accounts"}),
        (RongeursStudent, "contact one way", {"contact-agent", "elimination-rattedin"}),
        (RongeursStudent, "first offer wins", {"hamstrology-reputation", "one-agent", "elimination-agent"}),
        (CareerStudent, "hires the least reputable", {"whole-game"}),
        (CareerStudent, "shared agent counts twice", {"bonuses", "lost-role", "whole-game"}),
        (CareerStudent, "lawyer is not paid", {"lawsuit-count", "whole-game"}),
        (CareerStudent, "show idles for 3 turns", {"unavailable-agent", "promotion", "whole-game"}),
    ],
)
def test_a_bug_fails_no_other_story_and_blocks_only_what_depends_on_it(student, bug, blocked):
    result = grade_student(student(bug), limits=NO_SHRINKING)
    assert set(stories_with("failed", result)) == {student.BUGS[bug]}
    assert set(stories_with("blocked", result)) == blocked


def test_what_a_reset_leaves_behind_is_charged_to_the_reset():
    assert set(stories_with("failed", grade_student(RongeursStudent("reset keeps rattedin")))) == {"reset-rattedin"}


@pytest.mark.parametrize(
    "student",
    [
        RongeursStudent(),
        RongeursStudent("eliminates next turn", "lots between initials"),
        RongeursStudent("offers before arrivals", "lower initial wins"),
        RongeursStudent("offers before eliminations"),
        RongeursStudent(*RongeursStudent.VARIATIONS),
        CareerStudent(),
        CareerStudent(*CAREER_VARIATIONS),
        CareerStudent(*(switch for switch in CAREER_VARIATIONS if not switch.startswith(("movies", "no bonuses")))),
    ],
)
def test_a_correct_server_gets_full_marks(student):
    assert_full_marks(grade_student(student))


def test_no_seed_accuses_a_correct_server():
    classic = keep_only("rongeurs", "one-agent", "contact-agent", "elimination-agent")
    career = keep_only("rongeurs-career", "casting-a", "casting-b", "whole-game")
    for seed in range(1, 6):
        assert_full_marks(grade_student(RongeursStudent(*RongeursStudent.VARIATIONS[seed:]), classic, seed=seed))
        assert_full_marks(grade_student(CareerStudent(*CAREER_VARIATIONS[seed - 1 :]), career, seed=seed))


@pytest.mark.parametrize(
    ("student", "story", "words"),
    [
        (RongeursStudent("eliminates next turn"), "elimination", "in the very turn"),
        (RongeursStudent("lower initial wins"), "hamstrology-reputation", "at the same distance"),
        (RongeursStudent("names are never reused"), "ignored-addition", "is free for a new one"),
        (RongeursStudent("repeats are refused"), "contact-mutual", "a repeated contact request"),
        (CareerStudent("no bonuses"), "bonuses", "pays bonuses"),
        (CareerStudent("movies after actions"), "unavailable-actor", "advance early"),
        (CareerStudent("debts"), "agent-fee", "stops at 0"),
        (CareerStudent("ties go to the latest"), "casting-b", "earliest entered"),
    ],
)
def test_another_reading_is_a_note(student, story, words):
    result = grade_student(student, keep_only(student.SPEC, story))
    assert_full_marks(result)
    [note] = list_notes(result)
    assert words in note


@pytest.mark.parametrize(("name", "ruleset"), [("rongeurs", "classic"), ("rongeurs-career", "career")])
def test_ludotheque_gets_full_marks_without_a_note_whatever_it_held(db, client, settings, name, ruleset):
    settings.LUDOTHEQUE_RULESET = ruleset
    client.post("/characters", {"name": "Hugo", "type": "rat", "salary": 1}, "application/json")
    assert client.post("/turn").status_code == 200
    result = grade_ludotheque(name)
    assert_full_marks(result)
    assert list_notes(result) == []


@pytest.mark.parametrize(
    ("bug", "count"),
    [("loses 5 reputation", 5), ("offers need more reputation", 7), ("contact one way", 7), ("salary 0 accepted", 2)],
)
def test_a_failure_has_the_fewest_requests_and_its_lines_reproduce_it(monkeypatch, bug, count):
    monkeypatch.setattr("tests.grader.kit.get_spec", lambda name: keep_only(name, RongeursStudent.BUGS[bug]))
    assert len(assert_reproduces(RongeursStudent, bug).requests) == count


def test_the_first_story_alone_gets_its_marks():
    student = RongeursStudent(without=list(RongeursStudent.ROUTES)[2:])
    result = grade_student(student)
    assert set(stories_with("passed", result)) == {"turn", "reset"}
    assert set(stories_with("failed", result)) == {"add"}
    assert {story.blocked_by for story in stories_with("blocked", result).values()} == {"POST /characters"}


def test_a_server_with_only_characters_gets_every_mark_about_them():
    result = grade_student(RongeursStudent(without=list(RongeursStudent.ROUTES)[4:]))
    assert set(stories_with("passed", result)) == {
        *("turn", "reset", "add", "enter", "reset-characters", "profile", "not-found", "reputation", "money"),
        *("unique-name", "name-case", "elimination", "ignored-addition", "invalid-salary", "invalid-type"),
    }
    assert set(stories_with("failed", result)) == {"hamstagram", "rattedin"}
    missing = {story.blocked_by for story in stories_with("blocked", result).values()}
    assert missing == {"GET /hamstagram/{name}", "GET /rattedin/{name}"}


def test_a_server_without_rattedin_keeps_the_other_marks():
    result = grade_student(RongeursStudent(without=["GET /rattedin/{name}", "POST /rattedin/{name}/request"]))
    assert set(stories_with("failed", result)) == {"rattedin"}
    assert {story.blocked_by for story in stories_with("blocked", result).values()} == {"GET /rattedin/{name}"}
    assert {"elimination-hamstagram", "elimination-agent", "invalid-type"} <= set(stories_with("passed", result))
