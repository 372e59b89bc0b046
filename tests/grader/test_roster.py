import csv
import io
import json
import re
import shlex
import signal
import socket
import subprocess
import sys
import threading
from html.parser import HTMLParser

import pytest
from django.core.management import CommandError, call_command

from grader.roster import grading, servers
from grader.roster.students import read_roster
from grader.specs import get_spec
from tests.grader.kit import listening
from tests.grader.mastermind_student import MastermindStudent
from tests.servers import ROOT, Server, free_port, wait_for

PROGRAM = f"{shlex.quote(sys.executable)} -m tests.grader.student_program"
BUG = "white counts black too"
posix = pytest.mark.skipif(sys.platform == "win32", reason="commands need process groups")


def write_roster(folder, rows):
    """Write the roster, and return the arguments that grade it on two stories only, which is quick."""
    with (folder / "class.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("name", "url", "command", "folder"), *rows])
    weights = {story.id: None for story in get_spec("mastermind").stories} | {"create": 0, "pins": 2.5}
    (folder / "weights.json").write_text(json.dumps(weights))
    files = {"--roster": "class.csv", "--out": "out", "--weights": "weights.json"}
    return ["grade", "mastermind", "--language=en", *(f"{option}={folder / name}" for option, name in files.items())]


def read_grades(folder):
    return list(csv.DictReader(io.StringIO((folder / "out/grades.csv").read_text(encoding="utf-8-sig"))))


def grade_rows(folder, rows, *options):
    call_command(*write_roster(folder, rows), *options, stdout=io.StringIO())
    return read_grades(folder)


def list_tags(path):
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed(path.read_text())
    return tags


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_each_row_gets_its_own_marks_whatever_its_name_and_its_server(tmp_path):
    class Rude(MastermindStudent):
        def answer(self, *_):
            return 500, b"<script>alert(1)</script>"

    with (
        listening(MastermindStudent()) as good,
        listening(MastermindStudent(BUG)) as wrong,
        listening(Rude()) as rude,
        listening(MastermindStudent(), lambda handler: True) as dying,
    ):
        rows = [
            ("Zoé", good.url),
            ("zoe", wrong.url),
            ("<img src=x>", rude.url),
            ("=1+1", dying.url),
            ("../Index", f"127.0.0.1:{free_port()}"),
            ("李\x1b[2J", good.url),
        ]
        grades = grade_rows(tmp_path, rows)
    assert [(row["name"], row["status"], row["score"], row["story:pins"], row["report"]) for row in grades] == [
        ("Zoé", "graded", "2.5", "2.5", "zoe.html"),
        ("zoe", "graded", "0", "0", "zoe-2.html"),
        ("<img src=x>", "graded", "0", "0", "img-srcx.html"),
        ("'=1+1", "graded", "0", "0", "11.html"),
        ("../Index", "no server", "0", "0", "index-2.html"),
        (r"李\u001b[2J", "graded", "2.5", "2.5", "2j.html"),
    ]
    assert "may have crashed" in grades[3]["problem"]
    out, reports = tmp_path / "out", {row["report"] for row in grades}
    assert {path.name for path in out.iterdir()} == {"grades.csv", "index.html", *reports}
    assert set(re.findall(r'href="([^"#]+)', (out / "index.html").read_text())) == reports
    assert "curl " in (out / "zoe-2.html").read_text()
    assert "&lt;script&gt;alert(1)" in (out / "img-srcx.html").read_text()
    for page in out.glob("*.html"):
        assert not list_tags(page) & {"script", "img", "link"}


def test_rows_are_graded_at_once_and_in_the_chosen_language(tmp_path):
    both, met = threading.Barrier(2), set()

    def meet(handler):
        if handler.server.url not in met:
            met.add(handler.server.url)
            both.wait(60)

    with listening(MastermindStudent(), meet) as first, listening(MastermindStudent(), meet) as second:
        rows = [("a", first.url), ("b", second.url), ("c", f"127.0.0.1:{free_port()}")]
        grades = grade_rows(tmp_path, rows, "--jobs=2", "--language=fr")
    assert [row["score"] for row in grades] == ["2.5", "2.5", "0"]
    assert "serveur" in grades[2]["problem"]
    assert "2,5 / 2,5" in (tmp_path / "out/a.html").read_text()


def test_a_failure_of_the_grader_costs_nobody_marks(tmp_path, monkeypatch):
    monkeypatch.setattr(grading, "grade", lambda *_, **__: 1 / 0)
    grades = grade_rows(tmp_path, [("a", free_port()), ("b", free_port())])
    assert [(row["status"], row["score"]) for row in grades] == [("not graded", "")] * 2


def test_every_bad_row_is_reported_and_nothing_is_written(tmp_path):
    rows = [("", "3000"), ("Fine", "3000"), ("Ada", ""), ("Grace", "ftp://localhost"), ("a", "1", "", "", "extra")]
    with pytest.raises(CommandError) as caught:
        grade_rows(tmp_path, rows)
    assert (caught.value.returncode, re.findall(r"Line (\d)", str(caught.value))) == (2, ["2", "4", "5", "6"])
    assert not (tmp_path / "out").exists()


def test_a_french_roster_joins_the_two_names_and_finds_folders_beside_itself(tmp_path):
    (tmp_path / "c.csv").write_text("Nom;Prénom;Adresse;Commande;Dossier\nCôté;Zoé;3000;npm start;tp/zoé", "cp1252")
    (student,) = read_roster(tmp_path / "c.csv")
    assert (student.name, student.url, student.command) == ("Zoé Côté", "http://localhost:3000", "npm start")
    assert student.folder == tmp_path / "tp/zoé"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Give either"),
        (["1", "--roster=grades.csv", "--out=o"], "Give either"),
        (["--roster=grades.csv"], "go together"),
        (["--roster=grades.csv", "--out=o", "--junit=x"], "--junit: only for one server"),
        (["--roster=grades.csv", "--out=."], "would overwrite the roster"),
        (["--roster=absent.csv", "--out=o"], "absent.csv: No such file"),
    ],
)
def test_wrong_options_exit_with_2(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "grades.csv").write_text(f"name,url\nAda,{free_port()}")
    with pytest.raises(CommandError, match=cause) as caught:
        call_command("grade", "mastermind", *arguments, language="en")
    assert caught.value.returncode == 2


def test_commands_need_their_flag(tmp_path):
    with pytest.raises(CommandError, match="Add --run-commands"):
        grade_rows(tmp_path, [("Ada", free_port(), "touch ran")])
    assert not (tmp_path / "ran").exists()


@posix
def test_commands_take_turns_on_a_port_and_leave_nothing_running(tmp_path, monkeypatch):
    monkeypatch.setenv("LUDOTHEQUE_SECRET_KEY", "secret")
    monkeypatch.setattr(servers, "STOP_SECONDS", 1)
    url = f"127.0.0.1:{(port := free_port())}"
    with listening(MastermindStudent()) as other:
        rows = [
            ("stubborn", url, f"trap '' TERM; {PROGRAM} '{BUG}' &", ROOT),
            ("good", url, PROGRAM, ROOT),
            ("noisy", url, "yes | head -c 3000000; echo '<b>last words'; exit 3"),
            ("lost", url, PROGRAM, "absent"),
            ("squatted", other.url, "touch ran"),
        ]
        grades = grade_rows(tmp_path, rows, "--run-commands", "--jobs=4")
        assert other.student.log == []
    assert [(row["status"], row["score"]) for row in grades] == [
        ("graded", "0"),
        ("graded", "2.5"),
        ("no server", "0"),
        ("no server", "0"),
        ("not graded", ""),
    ]
    assert "status 3" in grades[2]["problem"]
    assert not is_listening(port)
    assert not (tmp_path / "ran").exists()
    noisy, good = ((tmp_path / f"out/{name}.html").read_text() for name in ("noisy", "good"))
    assert "&lt;b&gt;last words" in noisy
    assert len(noisy) < 50_000
    variables = re.search(r"<pre>variables ([^<]*)", good)[1].split()
    assert "PORT" in variables
    assert not [name for name in variables if name.startswith(("LUDOTHEQUE", "DJANGO_SETTINGS", "DATABASE_URL"))]


@posix
def test_a_command_that_never_listens_is_given_up(tmp_path):
    (row,) = grade_rows(tmp_path, [("Ada", free_port(), "sleep 600")], "--run-commands", "--start-seconds=1")
    assert "within 1 s" in row["problem"]


@posix
def test_an_interrupted_run_keeps_its_results_and_ends_its_command(tmp_path):
    elsewhere = free_port()
    with listening(MastermindStudent()) as good:
        port = free_port()
        rows = [
            ("a", good.url),
            ("b", good.url),
            ("c", port, f"PORT={elsewhere} {PROGRAM}", ROOT),
            ("d", port, "touch ran"),
        ]
        arguments = [*write_roster(tmp_path, rows), "--run-commands", "--jobs=1"]
        with Server(tmp_path).spawn(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            wait_for(lambda: is_listening(elsewhere))
            process.send_signal(signal.SIGTERM)
            _, errors = process.communicate()
    assert (process.returncode, errors.strip()[-7:]) == (2, "2 of 4.")
    assert [(row["status"], row["score"]) for row in read_grades(tmp_path)] == [
        *[("graded", "2.5")] * 2,
        *[("pending", "")] * 2,
    ]
    assert not is_listening(elsewhere)
    assert not (tmp_path / "ran").exists()
