"""Reading a command line, and driving the program that it starts."""

import sys
from pathlib import Path
from threading import Event

import pytest

from club.arena.commands import CannotStart, read_command
from club.arena.programs import Cancelled, Fault, Program
from club.arena.standings import Score, compute_standing

LONG = 60


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("my bots").mkdir()
    for name in ("bot.py", "my bots/bot.py", "Zoé's bot.py"):
        Path(name).write_text('import json, sys\nprint(json.dumps({"arguments": sys.argv[1:]}))')
    Path("bot").write_text('#!/bin/sh\necho "{\\"arguments\\": [\\"$DEPTH\\"]}"')
    Path("bot").chmod(0o755)
    Path("notes.txt").write_text("no program")


def start(script, **options):
    Path("script.sh").write_text(script)
    return Program(read_command("sh script.sh"), **options)


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        (" bot.py ", []),
        ("~/bot.py -d 3", ["-d", "3"]),
        ("Zoé's bot.py", []),
        ("my bots/bot.py 'a | b'", ["a | b"]),
        ('"my bots/bot.py" x', ["x"]),
        ("“my bots/bot.py” x", ["x"]),
        (r"python my\ bots/bot.py x", ["x"]),
        ("python3 my bots/bot.py", []),
        ("bot", [""]),
        ("DEPTH=3 ./bot", ["3"]),
        ("cd 'my bots' && ../bot", [""]),
        ("bot.py x 2>log", ["x"]),
    ],
)
def test_a_command_runs_as_people_type_it(text, arguments):
    with Program(read_command(text)) as program:
        assert program.ask({}, LONG) == {"arguments": arguments}


def test_a_python_file_runs_with_this_python():
    assert read_command("bot.py").words[0] == sys.executable


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "names no program"),
        ("bto.py", "no file or command “bto.py”"),
        ("python bto.py", "no file “bto.py”"),
        ("notes.txt", "not executable"),
        ("'my bots'", "is a folder"),
        ("bot.py 'x", "no closing quotation"),
        ("x" * 5000, "no file or command"),
    ],
    ids=range(7),
)
def test_a_command_that_cannot_start_says_why(text, cause):
    with pytest.raises(CannotStart, match=cause):
        read_command(text)


def test_a_script_whose_interpreter_is_missing_cannot_start():
    Path("bot").write_text("#!/no/such/interpreter\n")
    with pytest.raises(CannotStart, match="#! line"):
        Program(read_command("./bot"))


def test_the_servers_settings_stay_out_of_the_environment(monkeypatch):
    for name in ("LUDOTHEQUE_SECRET_KEY", "DATABASE_URL", "MINE"):
        monkeypatch.setenv(name, "x")
    with start('echo "{\\"seen\\": \\"$LUDOTHEQUE_SECRET_KEY,$DATABASE_URL,$MINE\\"}"') as program:
        assert program.ask({}, LONG) == {"seen": ",,x"}


def test_answers_may_have_a_byte_order_mark_blank_lines_and_any_amount_of_stderr():
    script = r"""while read -r line; do yes | head -c 200000 >&2; printf '\r\n\357\273\277%s\r\n' "$line"; done"""
    with start(script) as program:
        assert [program.ask({"n": n}, LONG) for n in range(3)] == [{"n": n} for n in range(3)]


@pytest.mark.parametrize(
    ("script", "seconds", "cause", "description"),
    [
        ("exit 3", LONG, "crash", "exited with code 3"),
        ("kill -9 $$", LONG, "crash", "signal 9"),
        ("exec >&-; sleep 600", LONG, "crash", "closed its output"),
        ("sleep 600 & exit 4", LONG, "crash", "exited with code 4"),
        ("echo thinking", LONG, "malformed", "wrote “thinking”"),
        ("echo '[1]'", LONG, "malformed", "not a JSON object"),
        ("cat /dev/zero", LONG, "flood", "65,536 bytes"),
        ("yes ''", LONG, "flood", "65,536 bytes"),
        ("sleep 600", 0.05, "timeout", "within 0.05 s"),
    ],
)
def test_a_fault_has_its_cause(script, seconds, cause, description, monkeypatch):
    """None of these reads its input, which is larger than a pipe."""
    if "sleep" in script:
        monkeypatch.setattr("club.arena.programs._DRAIN_SECONDS", 0.2)
    with pytest.raises(Fault, match=description) as raised, start(script) as program:
        program.ask({"filling": "x" * 300_000}, seconds)
    assert raised.value.cause == cause


def test_the_end_of_stderr_is_kept_without_terminal_controls():
    with pytest.raises(Fault), start(r"seq 5000 >&2; printf '\033[2Jlast\n' >&2") as program:
        program.ask({}, LONG)
    assert program.stderr.splitlines() == [*map(str, range(4990, 5001)), "\ufffd[2Jlast"]


def test_a_wait_can_be_cancelled():
    cancelled = Event()
    cancelled.set()
    with pytest.raises(Cancelled), start("sleep 600", cancelled=cancelled) as program:
        program.ask({}, LONG)


def test_meeting_more_opponents_on_the_same_deals_is_no_more_evidence_if_the_deal_decides():
    duel, round_robin = (
        compute_standing([Score(share, 0) for share in [1, 0] * 10 for _ in range(games)], games) for games in (2, 6)
    )
    assert (round_robin.low, round_robin.high) == (duel.low, duel.high)
