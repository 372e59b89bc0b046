import json

import pytest
from defusedxml import ElementTree
from django.core.management import CommandError, call_command

from tests.grader.mastermind_student import MastermindStudent
from tests.grader.test_command import run
from tests.servers import free_port


class Rude(MastermindStudent):
    def list(self, _):
        return 500, "]]><b>&amp;\x00\x1b\uffff".encode()


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    options = [word for name in ("json", "junit", "gradescope") for word in (f"--{name}", folder / name)]
    run(Rude("white counts black too"), "--language", "fr", *options)
    return folder, json.loads((folder / "json").read_text())


def test_junit_has_a_case_for_each_story(reports):
    folder, result = reports
    (suite,) = ElementTree.parse(folder / "junit").getroot()
    statuses = [story["status"] for story in result["stories"]]
    counts = [int(suite.get(name)) for name in ("tests", "failures", "skipped", "errors")]
    assert counts == [len(statuses), statuses.count("failed"), statuses.count("blocked"), 0]
    for case, story in zip(suite.iter("testcase"), result["stories"], strict=True):
        assert case.get("name") == f"{story['id']}: {story['title']}"
        assert (case.find("skipped") is not None) == (story["status"] == "blocked")
        if story["status"] == "failed":
            assert "\n".join(story["failure"]["curl"]) in case.find("failure").text
    assert r"]]><b>&amp;\u0000\u001b\uffff" in "".join(suite.itertext())


def test_gradescope_gets_the_same_marks_and_reads_nothing_as_html(reports):
    folder, result = reports
    report = json.loads((folder / "gradescope").read_text())
    assert report["score"] == result["score"]
    assert {report[name] for name in ("output_format", "test_output_format", "test_name_format")} == {"text"}
    assert [(test["name"], test["score"], test["max_score"], test["status"]) for test in report["tests"]] == [
        (story["title"], story["points"], story["outOf"], story["status"].replace("blocked", "failed"))
        for story in result["stories"]
    ]
    assert any(r"]]><b>&amp;\u0000" in test["output"] for test in report["tests"])


def test_gradescope_is_told_when_nothing_listens(tmp_path):
    with pytest.raises(CommandError):
        call_command("grade", "mastermind", f"127.0.0.1:{free_port()}", gradescope=tmp_path / "r.json", language="en")
    report = json.loads((tmp_path / "r.json").read_text())
    assert report["score"] == 0
    assert "Is the server running?" in report["output"]
