"""Requests that stay open, or that stop half way, on plain sockets."""

import http.client
import json
import select
import socket


class Exchange:
    def __init__(self, site, head, body=b""):
        self.socket = socket.create_connection(("127.0.0.1", site.port), 60)
        self.socket.sendall(head.encode() + body)

    @property
    def is_answered(self):
        return bool(select.select([self.socket], [], [], 0)[0])

    def read(self):
        """The answer, with its JSON as `data`."""
        with self.socket:
            answer = http.client.HTTPResponse(self.socket)
            answer.begin()
            answer.data = json.loads(answer.read() or "null")
        return answer


def send(site, method, path, headers, body=b""):
    lines = "".join(f"{name}: {value}\r\n" for name, value in {"Host": "localhost", **headers}.items())
    return Exchange(site, f"{method} {path} HTTP/1.1\r\n{lines}\r\n", body)


def begin_waiting(site, path, seconds=55, **headers):
    """Wait for a change from what `path` is now."""
    etag = site.request("GET", path, headers=headers).headers["ETag"]
    return send(site, "GET", path, {"If-None-Match": etag, "Prefer": f"wait={seconds}", **headers})


def wait_until_held(site, path, **headers):
    """Return once a later read has waited for a second, by when the earlier ones have been read too."""
    assert begin_waiting(site, path, 1, **headers).read().status == 304
