"""`solve_mastermind`. These tests have no database: a query would fail them."""

import re

import pytest
from django.core.management import CommandError, call_command

from mastermind.management.commands import solve_mastermind


@pytest.mark.parametrize(
    ("arguments", "total", "codes"),
    [
        ("", 5625, 1296),
        ("--strategy Knuth", 5801, 1296),
        ("--strategy most-parts", 5668, 1296),
        ("--pegs 3 --colors 4", 206, 64),
        ("--pegs 3", 854, 216),
        ("--colors 5", 2463, 625),
    ],
)
def test_the_published_totals_are_reproduced(capsys, arguments, total, codes):
    call_command("solve_mastermind", *arguments.split())
    printed = capsys.readouterr().out
    distribution = {int(guesses): int(count) for guesses, count in re.findall(r"(?m)^ +(\d+) +(\d+) ", printed)}
    assert f"Total: {total}\nMean: {total / codes:.4f}\nWorst case: {max(distribution)}\n" in printed
    assert sum(distribution.values()) == codes
    assert sum(guesses * count for guesses, count in distribution.items()) == total


def test_a_long_run_reports_its_progress_in_a_log(capsys, monkeypatch):
    monkeypatch.setattr(solve_mastermind, "SECONDS_BETWEEN_LINES", 0)
    call_command("solve_mastermind", "--pegs=3", "--colors=3", "--no-duplicates")
    assert capsys.readouterr().err.splitlines() == [f"Solved {found} of 6 codes" for found in range(7)]


def test_a_terminal_gets_a_bar(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    call_command("solve_mastermind", "--pegs=3", "--colors=3")
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--pegs 5", "Choose knuth or most-parts"),
        ("--pegs 7", "from 3 to 6"),
        ("--colors x", "from 2 to 8"),
        ("--colors 3 --no-duplicates", "at least 4 colours"),
        ("--strategy lucky", "invalid choice"),
    ],
)
def test_a_refusal_names_its_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("solve_mastermind", *arguments.split())
