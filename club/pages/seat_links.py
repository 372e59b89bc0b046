"""Links to a table. The token is in the fragment, which a browser sends to no server, proxy or log."""

import re
from urllib.parse import unquote

from django.http import HttpRequest

from club.models import seat_tokens
from core.plain.errors import Refusal
from core.plain.phrases import Phrase

# Text after the token is ignored, since a chat program may add the following full stop or bracket to a link.
_FRAGMENT = re.compile(rf"[#\s]*([0-9]{{1,18}})\.([0-9a-f]{{{seat_tokens.LENGTH}}})")
# Anyone may post a fragment, and decoding one takes a hundred times its size in memory.
_MAX_FRAGMENT_LENGTH = 500


def build_seat_link(request: HttpRequest, game: str, game_id: int, token: str) -> str:
    return f"{request.build_absolute_uri(f'/{game}/join/')}#{game_id}.{token}"


def read_fragment(fragment: object) -> tuple[int, str]:
    """Return the game's id and the token that a link's fragment holds."""
    match = _FRAGMENT.match(unquote(fragment[:_MAX_FRAGMENT_LENGTH])) if isinstance(fragment, str) else None
    if match is None:
        raise Refusal("LINK_NOT_VALID", Phrase("This link is not whole. Copy it again, with all that follows the “#”."))
    return int(match[1]), match[2]


def is_local(request: HttpRequest) -> bool:
    """Return whether links made for this request work only on this computer."""
    return re.fullmatch(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", request.get_host()) is not None
