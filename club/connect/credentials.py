"""Reading a server's address and a token, as people really paste them."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

import httpx

from club.arena.commands import CommandLine
from core.hosting.environment import is_loopback
from core.plain.errors import Refusal
from core.plain.values import trim

_KEY = re.compile(r"\b[0-9a-f]{40}\b")
_FILE_BYTES = 65_536


def read_origin(text: str) -> httpx.URL:
    """Return the server of any of its addresses. With no scheme, it is HTTPS unless it is local or has a port."""
    typed = re.sub(r"^:?([0-9]{1,5})$", r"localhost:\1", trim(text))
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(typed if "://" in typed else f"//{typed}")
        scheme = url.scheme or ("http" if url.port not in (None, 443) or is_loopback(url.host) else "https")
        host = url.raw_host.decode()
        host.encode("idna")  # The socket would raise this error later, for an empty or overlong label.
        is_host = re.fullmatch(r"[\w.:-]+", host) and not _KEY.search(host)
        if scheme in ("http", "https") and is_host and (url.port is None or 0 < url.port < 2**16):
            return httpx.URL(scheme=scheme, host=url.host, port=url.port)
    # What was typed is not repeated, since it may be the token.
    raise Refusal("INVALID_URL", "The first argument must be a server's address, such as http://localhost:8080.")


def read_token(text: str) -> str:
    """Find the token in a text, which may also be a header or the account's line from `add_users`."""
    found: set[str] = set(_KEY.findall(text)) or set(trim(text).strip("\"'").removeprefix("Token ").split())
    if len(found) == 1 and re.fullmatch(r"[!-~]+", token := found.pop()):
        return token
    raise Refusal("INVALID_TOKEN", "That is not one token. A token has 40 letters and digits.")


def read_token_file(path: Path) -> str:
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(_FILE_BYTES)
    except OSError as error:
        raise Refusal("INVALID_TOKEN", f"The token's file cannot be read: {error.strerror}.") from None
    # PowerShell's `>` writes UTF-16.
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return read_token(content.decode("utf-16" if is_wide else "utf-8-sig", errors="replace"))


def hide_token(command: CommandLine, token: str) -> CommandLine:
    """Keep from a program every variable that holds the token, whatever its name."""
    return command._replace(environment={name: text for name, text in command.environment.items() if token not in text})
