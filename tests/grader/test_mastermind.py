from dataclasses import replace

import pytest

from grader.engine import Spec, grade
from grader.specs import get_spec
from tests.grader.kit import (
    NO_SHRINKING,
    assert_caught,
    assert_full_marks,
    assert_reproduces,
    grade_ludotheque,
    grade_student,
    stories_with,
)
from tests.grader.mastermind_student import MastermindStudent

# A seed changes only the generated scenarios, so the tests of many seeds leave the fixed ones out.
GENERATED = Spec(
    "mastermind", tuple(replace(story, scenarios=()) for story in get_spec("mastermind").stories if story.generate)
)
# A story may be blocked only by a bug in something that it cannot do without.
DEPENDENTS = {"pins": {"code", "win", "lose", "game-over"}, "win": {"lose", "game-over"}, "lose": {"game-over"}}


@pytest.mark.parametrize(("bug", "story"), MastermindStudent.BUGS.items())
def test_a_bug_fails_its_own_story_and_no_other(bug, story):
    assert_caught(MastermindStudent, bug, may_block=DEPENDENTS.get(story, ()), limits=NO_SHRINKING)


@pytest.mark.parametrize(
    ("seed", "switches"), list(enumerate([(), *zip(MastermindStudent.VARIATIONS), MastermindStudent.VARIATIONS], 30))
)
def test_a_correct_server_gets_full_marks(seed, switches):
    assert_full_marks(grade_student(MastermindStudent(*switches), seed=seed))


def test_ludotheque_gets_full_marks_without_a_note_and_keeps_its_own_games(server):
    server.call("POST", "/api/games", {"id": "grade-1-1"})
    for seed in range(2):
        result = grade(get_spec("mastermind"), server.url, seed=seed)
        assert_full_marks(result)
        assert (result.score, result.notes, [note for story in result.stories for note in story.notes]) == (22, (), [])
    assert server.call("GET", "/api/games") == ["test", "grade-1-1"]


@pytest.mark.parametrize("seed", range(2, 10))
def test_ludotheque_gets_full_marks_on_other_seeds(db, seed):
    assert_full_marks(grade_ludotheque("mastermind", GENERATED, seed=seed))


def test_no_seed_accuses_a_correct_server():
    for seed in range(3, 30):
        assert_full_marks(grade_student(MastermindStudent(), GENERATED, seed=seed))


def test_another_reading_is_a_note():
    result = grade_student(MastermindStudent("deleting twice is fine", "any word is a colour", "no guess answers 500"))
    assert {story.id: story.notes for story in result.stories if story.notes} == {
        "delete": ("Deleting an unknown game succeeds. Ludotheque answers 404.",),
        "invalid-guess": (
            "The server accepts a guess that is not four known colours. Ludotheque answers 400.",
            "The server breaks on a guess that is not four known colours. Ludotheque answers 400.",
            "The server accepts a code of three pegs. Ludotheque answers 400.",
        ),
    }


@pytest.mark.parametrize(
    ("bug", "count"),
    [
        ("white for any colour in the code", 2),
        ("guessing eats the code", 3),
        ("code on creation", 1),
        ("three black pins win", 2),
        ("nine guesses", 10),
        ("a short guess may win", 2),
        ("deletion clears everything", 4),
        ("list drops the newest", 2),
        ("reading forgets the guesses", 3),
    ],
)
def test_a_failure_has_the_fewest_requests_and_its_lines_reproduce_it(bug, count):
    assert len(assert_reproduces(MastermindStudent, bug).requests) == count


def test_the_first_task_alone_gets_its_marks():
    student = MastermindStudent("code in every answer", without=["GET /api/games", "DELETE /api/games/{id}"])
    for _ in range(2):  # The second run meets the games that the first could not delete.
        result = grade_student(student)
        assert set(stories_with("failed", result)) == {"secret", "list", "delete"}
        assert result.score == 16
        assert "could not delete" in result.notes[0]


def test_a_missing_route_blocks_by_its_name():
    result = grade_student(MastermindStudent(without=["POST /api/games/{id}/guess"]))
    assert set(stories_with("passed", result)) == {"create", "read", "list", "delete"}
    assert set(stories_with("failed", result)) == {"guess"}
    assert {story.blocked_by for story in stories_with("blocked", result).values()} == {"POST /api/games/{id}/guess"}


def test_a_seed_fixes_the_requests():
    student, logs = MastermindStudent("pins in one pass"), []
    for seed in (5, 5, 6):
        student.log = []
        grade_student(student, seed=seed)
        logs.append([entry[:3] for entry in student.log])
    assert logs[0] == logs[1] != logs[2]
    assert list(student.games) == ["test"]
