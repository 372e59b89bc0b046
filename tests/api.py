"""Calling the API in the test's own process."""

import json

from django.http import HttpResponse
from django.test import Client


class Api:
    def __init__(self, **headers):
        self.client = Client(headers=headers, enforce_csrf_checks=True)

    def request(self, method, path, body=None, headers=None):
        """Bytes are sent as they are, and any other body as JSON."""
        data = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body)
        answer = self.client.generic(method, path, data, "application/json", headers=headers)
        if answer.streaming:  # A long list comes from a file.
            answer = HttpResponse(answer.getvalue(), status=answer.status_code, headers=answer.headers)
            answer.json = lambda: json.loads(answer.content)
        return answer

    def call(self, status, method, path, body=None, headers=None):
        """The JSON of an answer that must have this status."""
        answer = self.request(method, path, body, headers)
        assert answer.status_code == status, f"{method} {path}: {answer.status_code} {answer.content[:300]}"
        return answer.json() if answer.content else None

    def refused(self, status, code, method, path, body=None, headers=None):
        """The description of a refusal that must have this status and code."""
        error = self.call(status, method, path, body, headers)
        assert (set(error), error["error"]) == ({"error", "description"}, code), error
        return error["description"]
