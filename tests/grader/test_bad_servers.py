import gzip
import itertools

import pytest

from grader.engine import Limits, Unreachable, grade
from grader.specs import SPEC_MODULES, get_spec
from tests.grader.kit import NO_SHRINKING, Student, assert_full_marks, grade_student, listening, stories_with
from tests.grader.mastermind_student import MastermindStudent
from tests.servers import free_port

SPEC = get_spec("mastermind")
LIMITS = Limits(request_seconds=1, answer_bytes=200_000)
OK = b"HTTP/1.1 200 OK\r\n"


def hang(handler):
    handler.server.closing.wait()


def trickle(start):
    def misbehave(handler):
        handler.wfile.write(start)
        while not handler.server.closing.wait(0.02):
            handler.wfile.write(b"1")

    return misbehave


def flood(handler):
    handler.wfile.write(OK + b"\r\n")
    while True:
        handler.wfile.write(b" " * 65536)


def send(data):
    return lambda handler: handler.wfile.write(data)


def redirect(location, status=307):
    return send(f"HTTP/1.1 {status} Moved\r\nLocation: {location}\r\n\r\n".encode())


def on_list(misbehave):
    return lambda handler: (handler.command, handler.path) == ("GET", "/api/games") and (misbehave(handler), True)


def only(*ids):
    return type(SPEC)(SPEC.name, tuple(story for story in SPEC.stories if story.id in ids))


@pytest.mark.parametrize(
    ("misbehave", "fault"),
    [
        (hang, "hang"),
        (trickle(OK + b"X-Slow: "), "hang"),
        (trickle(OK + b"\r\n"), "hang"),
        (flood, "flood"),
        (send(OK + b"Content-Encoding: gzip\r\n\r\n" + gzip.compress(b" " * 20_000_000)), "flood"),
        (send(b""), "death"),
        (send(OK + b"Content-Length: 100\r\n\r\n[]"), "death"),
        (send(b"not HTTP\r\n\r\n"), "death"),
        (redirect("/api/games"), "redirect"),
        (redirect("http://["), "redirect"),
        (send(OK + b"\r\n<!doctype html><h1>Hello</h1>"), "html"),
        (send(OK + b"\r\n" + b"[" * 100_000), "garbage"),
        (send(OK + b"\r\n\xff\xfe"), "garbage"),
    ],
)
def test_a_bad_route_is_reported_as_what_it_is_and_costs_only_its_story(misbehave, fault):
    with listening(MastermindStudent(), on_list(misbehave)) as server:
        result = grade(only("create", "list", "invalid-guess"), server.url, limits=LIMITS)
    assert stories_with("failed", result)["list"].failure.fault == fault
    assert set(stories_with("passed", result)) == {"create", "invalid-guess"}


@pytest.mark.parametrize("name", SPEC_MODULES)
@pytest.mark.parametrize(
    "reply", [(404, b"<pre>Cannot</pre>"), (200, b"<!doctype html><h1>Hello</h1>"), (200, b"{}"), (400, b"[]")]
)
def test_a_server_with_one_answer_to_everything_fails(name, reply):
    student = Student()
    student.answer = lambda *_: reply
    result = grade_student(student, get_spec(name), limits=NO_SHRINKING)
    assert result.has_failed
    # The specification asks nothing but a success of the routes that queue a request.
    earned = {"add", "ignored-addition", "movie-request", "action-request"} if reply == (200, b"{}") else set()
    assert set(stories_with("passed", result)) <= earned


def test_a_redirect_to_another_origin_is_not_followed():
    with listening(other := MastermindStudent()) as elsewhere:
        misbehave = on_list(redirect(f"{elsewhere.url}/api/games"))
        with listening(MastermindStudent(), misbehave) as server:
            (story,) = grade(only("list"), server.url).stories
    assert (story.failure.fault, story.failure.got) == ("redirect", f"a redirect to {elsewhere.url}/api/games")
    assert other.log == []


def test_a_redirect_on_the_same_origin_is_followed():
    with listening(MastermindStudent(), on_list(redirect("/api/games/", 301))) as server:
        assert_full_marks(grade(only("list"), server.url))


def test_a_proxy_in_the_environment_is_not_used(monkeypatch):
    with listening(proxy := MastermindStudent()) as elsewhere, listening(MastermindStudent()) as server:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, elsewhere.url)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        assert_full_marks(grade(only("create"), server.url))
    assert proxy.log == []


def test_a_server_that_always_hangs_is_waited_for_three_times():
    seen = []
    with listening(MastermindStudent(), lambda handler: (seen.append(handler.path), hang(handler))) as server:
        result = grade(SPEC, server.url, limits=Limits(request_seconds=0.3))
    assert len(seen) <= 3
    assert (result.stories[0].failure.fault, result.score) == ("hang", 0)
    assert result.stories[-1].blocked_why == "The server had stopped answering."


def test_a_server_that_dies_keeps_the_marks_that_it_had():
    def die(handler):
        handler.server.shutdown()
        handler.server.socket.close()

    with listening(MastermindStudent(), on_list(die)) as server:
        result = grade(only("create", "list", "delete", "invalid-guess"), server.url)
    assert [story.status for story in result.stories] == ["passed", "failed", "blocked", "blocked"]
    assert result.stories[1].failure.fault == "death"


def test_a_run_has_a_time_limit_and_still_cleans_up(monkeypatch):
    monkeypatch.setattr("grader.engine.client.time.monotonic", itertools.count(step=0.01).__next__)
    result = grade_student(student := MastermindStudent(), limits=Limits(run_seconds=3))
    (failed,) = stories_with("failed", result).values()
    assert failed.failure.fault == "slow"
    assert (result.stories[0].status, result.stories[-1].status) == ("passed", "blocked")
    assert list(student.games) == ["test"]


def test_nothing_listening_is_no_result():
    with pytest.raises(Unreachable, match="Is the server running"):
        grade(SPEC, f"127.0.0.1:{free_port()}")
