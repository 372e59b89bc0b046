"""The processes of `serve`, when one of them dies or the terminal closes."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest
import requests

from core.hosting import work_process
from tests.servers import new_server, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")
WORKER, WORK, THINKER = "spawn_main", "--for-serve", "core.thinking"


def find_processes(site, word=""):
    """The live processes of this server whose command has this word."""
    found = set()
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            command = (folder / "cmdline").read_text()
            if os.getpgid(int(folder.name)) == site.process.pid and command and word in command:
                found.add(int(folder.name))
    return found


def start_with_the_bot_to_move(site):
    return f"/games/{site.call('POST', '/games', {'name': 'x', 'opponent': 'hard', 'botSeat': 0})['id']}"


def wait_for_the_bot(site, game):
    def list_moves():
        with suppress(requests.ConnectionError):
            return site.call("GET", f"{game}/history")

    assert len(wait_for(list_moves)) == 1


@pytest.fixture(scope="module")
def server():
    with new_server(program=("nohup", sys.executable, Path(__file__).parents[2] / "manage.py")) as running:
        yield running


def test_under_nohup_a_closed_terminal_ends_no_process(server):
    wait_for_the_bot(server, start_with_the_bot_to_move(server))
    before = find_processes(server)
    os.killpg(server.process.pid, signal.SIGHUP)
    wait_for_the_bot(server, start_with_the_bot_to_move(server))
    assert find_processes(server) == before


def test_work_and_its_thinkers_run_at_a_lower_priority(server):
    wait_for_the_bot(server, start_with_the_bot_to_move(server))
    (worker,), (work,), (thinker,) = (find_processes(server, word) for word in (WORKER, WORK, THINKER))
    priorities = [os.getpriority(os.PRIO_PROCESS, each) for each in (worker, work, thinker)]
    assert priorities == [min(priorities[0] + step, 19) for step in (0, 5, 10)]


@pytest.mark.parametrize("word", [WORKER, WORK])
def test_a_process_that_dies_again_and_again_is_replaced(server, word):
    game, killed = start_with_the_bot_to_move(server), set()
    for _ in range(3):
        (process,) = wait_for(lambda: find_processes(server, word) - killed)
        os.kill(process, signal.SIGKILL)
        killed.add(process)
    wait_for_the_bot(server, game)
    assert server.process.poll() is None


def test_a_bot_that_hangs_costs_its_game_one_retry_and_no_other_game_anything(server):
    wait_for_the_bot(server, start_with_the_bot_to_move(server))
    (thinker,) = find_processes(server, THINKER)
    os.kill(thinker, signal.SIGSTOP)
    hung, other = start_with_the_bot_to_move(server), start_with_the_bot_to_move(server)
    wait_for_the_bot(server, other)
    assert server.call("GET", f"{hung}/history") == []
    wait_for_the_bot(server, hung)
    assert server.log.count("is tried again") == server.log.count(f"Jaipur game {hung.rpartition('/')[2]} failed") == 1


def test_no_process_outlives_a_killed_server(server):
    wait_for_the_bot(server, start_with_the_bot_to_move(server))
    server.process.kill()
    assert wait_for(lambda: not find_processes(server))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_to_every_process_neither_troubles_nor_restarts_work(monkeypatch, caplog, number):
    """The stand-in for `work` signals itself, as a terminal or a service manager would, while the server stops."""
    code = f"import os; os.kill(os.getpid(), {int(number)})"
    started, is_asked = [], threading.Event()

    def start():
        started.append(subprocess.Popen([sys.executable, "-S", "-c", code]))
        return started[-1]

    monkeypatch.setattr(work_process, "_start", start)
    monkeypatch.setattr(work_process, "_RESTART_SECONDS", 0)
    with work_process.WorkProcess(is_stopping=lambda: is_asked.set() or True).keep_running():
        assert is_asked.wait(30)
    assert [each.returncode for each in started] == [0 if number == signal.SIGINT else -number]
    assert not caplog.records


def test_without_work_bots_wait_and_then_several_work_processes_move_each_once(site):
    site.start("--no-work")
    games = [start_with_the_bot_to_move(site) for _ in range(12)]
    assert not find_processes(site, WORK)
    assert [site.call("GET", f"{game}/history") for game in games] == [[]] * len(games)
    site.kill()
    with site.spawn("work") as first, site.spawn("work") as second:
        try:
            site.start("--no-work")
            for game in games:
                wait_for_the_bot(site, game)
        finally:
            first.terminate()
            second.terminate()
    assert (first.returncode, second.returncode) == (0, 0)
    assert [len(site.call("GET", f"{game}/history")) for game in games] == [1] * len(games)


def test_a_closed_terminal_stops_a_server_whose_log_goes_to_a_file():
    in_terminal = (
        "import os, signal, sys; ours, its = os.openpty(); os.set_inheritable(ours, True); os.dup2(its, 0); "
        "signal.signal(signal.SIGHUP, signal.SIG_DFL); os.execv(sys.executable, [sys.executable, *sys.argv[1:]])"
    )
    with new_server(program=(sys.executable, "-c", in_terminal, Path(__file__).parents[2] / "manage.py")) as site:
        os.killpg(site.process.pid, signal.SIGHUP)
        assert site.process.wait(30) == 0
        assert "Traceback" not in site.log
