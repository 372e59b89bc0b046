import io
import json

import pytest
from django.core.management import CommandError, call_command

from grader.specs import get_spec
from grader.weights import apply_weights
from tests.grader.kit import grade_student, listening
from tests.grader.mastermind_student import MastermindStudent
from tests.servers import Server, free_port


def run(student, *arguments):
    """Return the exit status and the report."""
    output = io.StringIO()
    with listening(student) as server:
        try:
            call_command("grade", "mastermind", server.url, *map(str, arguments), stdout=output)
        except SystemExit as exit:
            return exit.code, output.getvalue()
    return 0, output.getvalue()


@pytest.fixture(autouse=True)
def english_locale(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


def test_it_needs_no_database_and_makes_no_data_folder(tmp_path):
    site = Server(tmp_path, DATABASE_URL="nonsense", LANGUAGE="", LC_ALL="fr_CA.UTF-8")
    with listening(MastermindStudent()) as server:
        done = site.manage("grade", "Mastermind", server.url.removeprefix("http://") + "/")
    assert "Total\xa0: 22 / 22" in done.stdout
    assert list(tmp_path.iterdir()) == []


def test_nothing_listening_exits_with_2(tmp_path):
    done = Server(tmp_path, LANGUAGE="en").manage("grade", "mastermind", f"127.0.0.1:{free_port()}", check=False)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert "Is the server running?" in line


def test_a_failure_exits_with_1_and_is_in_both_reports(tmp_path):
    status, output = run(MastermindStudent("white counts black too"), "--json", tmp_path / "r.json", "--seed", 4)
    report = json.loads((tmp_path / "r.json").read_text())
    stories = {story["id"]: story for story in report["stories"]}
    pins, failure = stories["pins"], stories["pins"]["failure"]
    assert (status, report["spec"], report["seed"], report["score"], report["outOf"]) == (1, "mastermind", 4, 13, 22)
    assert (pins["status"], pins["points"], pins["outOf"], pins["notes"]) == ("failed", 0, 8, [])
    assert [(request["method"], list(request["body"])) for request in failure["requests"]] == [
        ("POST", ["id", "code"]),
        ("POST", ["guess"]),
    ]
    assert (failure["expected"], failure["got"]) == (
        '{"blackPins": 2, "whitePins": 2}',
        '{"blackPins": 2, "whitePins": 4}',
    )
    assert stories["code"]["blocked"]["by"] == "pins"
    assert "\n".join(failure["curl"]) in output
    assert "Score: 13 / 22" in output


def test_the_servers_text_stays_text():
    class Rude(MastermindStudent):
        def list(self, _):
            return 500, "[/bold]:smile:\x1b]0;title\x07\x9b".encode()

    _, output = run(Rude(), "--language", "fr")
    assert r"statut 500 avec [/bold]:smile:\u001b]0;title\u0007\u009b" in output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_weights_change_points_and_leave_stories_out(tmp_path, encoding):
    (weights := tmp_path / "weights.json").write_text('{"Pins ": 2.5, "win": "0,5", "secret": null}', encoding)
    stories = {story.id: story.points for story in apply_weights(get_spec("mastermind"), weights).scored_stories}
    assert (stories["pins"], stories["win"], "secret" in stories) == (2.5, 0.5, False)
    if encoding == "utf-8":
        status, output = run(MastermindStudent("code on reading"), "--weights", weights)
        assert status == 0
        assert "Score: 14 / 14" in output


@pytest.mark.parametrize(
    ("switches", "without", "culprit"),
    [
        (["white counts black too"], [], "pins"),
        (["nine guesses"], [], "lose"),
        ([], ["POST /api/games"], "create"),
        ([], ["POST /api/games/{id}/guess"], "guess"),
    ],
)
def test_a_left_out_story_that_blocks_another_is_reported_for_no_points(tmp_path, switches, without, culprit):
    (weights := tmp_path / "weights.json").write_text(json.dumps({culprit: None}))
    status, _ = run(MastermindStudent(*switches, without=without), "--weights", weights, "--json", tmp_path / "r.json")
    stories = json.loads((tmp_path / "r.json").read_text())["stories"]
    failed = [(story["id"], story["outOf"]) for story in stories if story["status"] == "failed"]
    assert (status, failed) == (1, [(culprit, 0)])


def test_weights_change_neither_the_requests_nor_the_other_verdicts(tmp_path):
    (weights := tmp_path / "weights.json").write_text('{"pins": 1, "read": 0, "create": null, "list": null}')
    plain, weighted = (MastermindStudent("list drops the newest") for _ in range(2))
    assert grade_student(plain).has_failed
    result = grade_student(weighted, apply_weights(get_spec("mastermind"), weights))
    assert (result.score, result.out_of, len(result.stories)) == (11, 11, 10)
    assert weighted.log == plain.log


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"pin": 1}', "no story “pin”. The stories are: create, read"),
        ('{"pins": -1}', "“pins” needs a number of points"),
        ('{"pins": true}', "“pins” needs a number of points"),
        ('{"pins": "nan"}', "“pins” needs a number of points"),
        ("[]", "a JSON object such as"),
        ('{"pins": 1,}', "line 1, column"),
        (None, "No such file"),
    ],
)
def test_wrong_weights_name_the_cause_before_any_request(tmp_path, text, cause):
    if text:
        (tmp_path / "weights.json").write_text(text)
    with pytest.raises(CommandError, match=f"weights.json: .*{cause}") as error:
        run(student := MastermindStudent(), "--weights", tmp_path / "weights.json")
    assert (error.value.returncode, student.log) == (2, [])


def test_a_report_that_cannot_be_written_is_refused_before_any_request(tmp_path):
    with pytest.raises(CommandError, match="a folder that exists") as error:
        run(student := MastermindStudent(), "--json", tmp_path / "no" / "r.json")
    assert (error.value.returncode, student.log) == (2, [])
