"""Checking that a write would wake a page or a client that waits."""

from contextlib import contextmanager

from core.live.changes import EVERYTHING
from core.live.tags import TOPICS
from tests.work import record_topics


def start_waiting(client, path):
    """Return the headers of a reader that is up to date, and the topics for which the front would hold its request."""
    headers = {"HX-Request": "true", "Accept": "application/json"}
    headers["If-None-Match"] = client.get(path, headers=headers)["ETag"]
    answer = client.get(path, headers=headers)
    assert answer.status_code == 304, path
    topics = answer.wsgi_request.META[TOPICS]
    assert EVERYTHING not in topics, path
    return headers, topics


@contextmanager
def assert_wakes(client, *paths):
    """The block announces a topic that the reader of each path waits for, and changes what that reader gets."""
    readers = {path: start_waiting(client, path) for path in paths}
    with record_topics() as announced:
        yield
    for path, (headers, topics) in readers.items():
        assert topics & announced, f"{path} sleeps on"
        assert client.get(path, headers=headers).status_code in (200, 403, 404), f"{path} keeps its tag"
