"""Requests that are sent again until the server answers, and that have one effect however often they are sent."""

import json
import secrets
from collections.abc import Callable, Mapping
from threading import Event, Lock
from time import monotonic
from typing import Any, NamedTuple

import httpx

from club.arena.programs import Cancelled
from club.connect.clock import ServerClock
from core.hosting.environment import VERSION, is_loopback
from core.plain.errors import Refusal
from core.plain.values import quote_value, read_whole

POLL_SECONDS = 0.5
_WAIT_SECONDS = 25
_ANSWER_SECONDS = 10
_FIRST_RETRY_SECONDS = 0.1
# A server that is back gives each clock five seconds at least, so the tries are never further apart than this.
_LAST_RETRY_SECONDS = 1
_LONGEST_RETRY_AFTER = 60


class Answer(NamedTuple):
    data: Any
    etag: str
    headers: httpx.Headers


class Refused(Exception):
    """The server has said no to one request."""

    def __init__(self, status: int, code: str, description: str) -> None:
        super().__init__(quote_value(description, 300))
        self.status, self.code = status, quote_value(code)


class _NoAnswer(Exception):
    def __init__(self, cause: str, retry_after: int | None = None, *, is_foreign: bool = False) -> None:
        super().__init__(quote_value(cause.rstrip("."), 200))
        self.retry_after, self.is_foreign = retry_after, is_foreign


class Server:
    """Any thread may use it. It follows no redirect, so the token goes to this origin alone."""

    def __init__(
        self,
        origin: httpx.URL,
        token: str,
        *,
        warn: Callable[[str], None],
        stopping: Event,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        self.origin, self.stopping, self.warn = origin, stopping, warn
        self.clock = ServerClock()
        self._authorization = {"Authorization": f"Token {token}"}
        self._is_lost, self._lost_lock = False, Lock()
        try:
            self._client = httpx.Client(
                # A proxy that compresses an answer may rewrite its tag, which `If-Match` needs as it is.
                headers={"Accept-Encoding": "identity", "User-Agent": f"ludotheque-connect/{VERSION}"},
                limits=httpx.Limits(max_connections=None),
                transport=transport,
                trust_env=not is_loopback(origin.host),
            )
        except (ImportError, ValueError, OSError, httpx.InvalidURL):
            raise Refusal(
                "INVALID_PROXY", "The proxy or the certificates that the environment names are unusable."
            ) from None

    def check_address(self) -> None:
        """Refuse an address where no Ludotheque answers. This is asked without the token."""
        problem = "its answer is not Ludotheque's"
        while True:
            try:
                data = self._send("GET", "/api/me", {}, _ANSWER_SECONDS).data
                if isinstance(data, dict) and {"name", "teams"} <= data.keys():
                    return
            except Refused as refused:
                if refused.code == "AUTHENTICATION_REQUIRED":
                    return
                problem = f"it answers {refused.status}, “{refused}”"
            except _NoAnswer as failure:
                if failure.retry_after is not None:
                    self._note_loss(failure)
                    self.pause(failure.retry_after)
                    continue
                if not failure.is_foreign:
                    raise Refusal("UNREACHABLE", f"Cannot reach {self.origin}: {failure}.") from None
                problem = str(failure)
            raise Refusal("WRONG_SERVER", f"{self.origin} is not a Ludotheque server that takes programs: {problem}.")

    def read_name(self) -> str:
        """Return the account's name. An open server takes a wrong token for none, so only this can tell."""
        if name := self.get("/api/me").data["name"]:
            return quote_value(name, 150)
        raise self._build_token_refusal()

    def get(self, path: str, *, move_seconds: float | None = None) -> Answer:
        return self._request("GET", path, {}, move_seconds)

    def wait_for_change(self, path: str, etag: str, *, move_seconds: float | None = None) -> Answer:
        """Return the first answer that has another tag. With a short clock, a dead connection is noticed sooner."""
        wait = max(1, min(_WAIT_SECONDS, int(move_seconds / 3))) if move_seconds else _WAIT_SECONDS
        headers = {"If-None-Match": etag, "Prefer": f"wait={wait}"} if etag else {}
        while True:
            sent = monotonic()
            answer = self._request("GET", path, headers, move_seconds, wait=wait if etag else 0)
            if answer.data is not None and answer.etag != etag:
                return answer
            is_held = "Preference-Applied" in answer.headers
            self.pause(POLL_SECONDS - (monotonic() - sent if is_held else 0))

    def post(
        self, path: str, body: Mapping[str, Any] | None = None, *, etag: str = "", move_seconds: float | None = None
    ) -> Answer:
        headers = {"Idempotency-Key": secrets.token_urlsafe(), "Content-Type": "application/json"}
        headers |= {"If-Match": etag} if etag else {}
        return self._request("POST", path, headers, move_seconds, content=json.dumps(body or {}))

    def pause(self, seconds: float) -> None:
        if self.stopping.wait(max(seconds, 0)):
            raise Cancelled

    def _request(
        self,
        method: str,
        path: str,
        headers: dict[str, str],
        move_seconds: float | None,
        *,
        wait: int = 0,
        content: str | None = None,
    ) -> Answer:
        seconds = max(2, min(_ANSWER_SECONDS, move_seconds / 3)) if move_seconds else _ANSWER_SECONDS
        delay = _FIRST_RETRY_SECONDS
        while not self.stopping.is_set():
            try:
                answer = self._send(method, path, headers | self._authorization, seconds, wait, content)
            except _NoAnswer as failure:
                self._note_loss(failure)
                self.pause(max(delay, failure.retry_after or 0))
                # A server that is merely slow gets longer each time, or every try would only add to its load.
                delay, seconds = min(delay * 2, _LAST_RETRY_SECONDS), min(seconds * 2, _ANSWER_SECONDS * 4)
                # The first try after a loss is not held, so that the server's return is known at once.
                headers = {name: value for name, value in headers.items() if name != "Prefer"}
                continue
            except Refused as refused:
                self._note_loss(None)
                raise self._build_token_refusal() if refused.status == 401 else refused from None
            self._note_loss(None)
            return answer
        raise Cancelled

    def _send(
        self, method: str, path: str, headers: dict[str, str], seconds: float, wait: int = 0, content: str | None = None
    ) -> Answer:
        url, sent = self.origin.copy_with(raw_path=path.encode()), monotonic()
        timeout = httpx.Timeout(seconds, read=seconds + wait)
        try:
            response = self._client.request(method, url, headers=headers, content=content, timeout=timeout)
        except httpx.TimeoutException:
            raise _NoAnswer("it does not answer in time") from None
        except httpx.RequestError as error:
            raise _NoAnswer(str(error) or "the connection was cut") from None
        if not wait:  # The date of a held answer says little, since it could be that of any moment of the wait.
            self.clock.note_date(response.headers.get("Date", ""), sent, monotonic())
        return _read_response(response)

    def _note_loss(self, failure: _NoAnswer | None) -> None:
        """Say once that the server is lost, and once that it is back, however many threads find it out."""
        with self._lost_lock:
            if self._is_lost != (failure is not None):
                self._is_lost = failure is not None
                self.warn(f"No answer from the server: {failure}. Trying again." if failure else "The server is back.")

    def _build_token_refusal(self) -> Refusal:
        return Refusal("WRONG_TOKEN", f"{self.origin} does not know this token: it is mistyped, or was replaced.")


def _read_response(response: httpx.Response) -> Answer:
    """Whatever is not the API's own counts as no answer, since a proxy may say anything while the server restarts."""
    status, headers = response.status_code, response.headers
    etag = headers.get("ETag", "").removeprefix("W/")
    if status == 304:
        return Answer(None, etag, headers)
    if response.has_redirect_location:
        raise _NoAnswer(f"it redirects to {headers['Location']}, which is not followed", is_foreign=True)
    try:
        data = response.json()
    except ValueError:
        data = None
    is_refusal = isinstance(data, dict) and {"error", "description"} <= data.keys()
    # Waiting lifts a rate limit, but makes no room under a quota.
    if (status in (408, 429) or response.is_server_error) and not (is_refusal and data["error"] == "QUOTA_EXCEEDED"):
        asked = read_whole(headers.get("Retry-After"))
        cause = f"it answers {status}" + (f", “{data['description']}”" if is_refusal and status == 429 else "")
        raise _NoAnswer(cause, None if asked is None else max(1, min(asked, _LONGEST_RETRY_AFTER)))
    if response.is_success and isinstance(data, dict | list):
        return Answer(data, etag, headers)
    if response.is_client_error and is_refusal:
        raise Refused(status, data["error"], data["description"])
    raise _NoAnswer(f"it answers {status}, but not as Ludotheque does", is_foreign=True)
