"""What a client sends to be stored: a map, and the fields that are about storing it."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.values import read_flag, trim
from mapeditor.rules import GameMap, Malformed, Problem, read_map

KEY_LENGTH = 24

_KEY = re.compile(f"[0-9a-fA-F]{{{KEY_LENGTH}}}")
_PICTURE = re.compile(r"(?i:data:image/(?:png|jpe?g|webp))(?:;[ -+\--~]*)?,[ -~\r\n]+", re.ASCII)


class InvalidMap(Refusal):
    """A map that breaks rules. An entry point that can show only one problem shows the first."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(str(problems[0].code), problems[0].message)
        self.problems = problems


@dataclass(frozen=True, slots=True)
class Submission:
    """`key` is the API's `_id`. `visible` is None when it was not sent, and `picture` is a data URL or ""."""

    game_map: GameMap
    key: str | None = None
    visible: bool | None = None
    picture: str = ""


def read_submission(body: Mapping[str, Any]) -> Submission:
    game_map = read_map(body)
    visible = read_flag(body.get("isVisible"))
    if visible is None and body.get("isVisible") is not None:
        raise Malformed(Phrase("“isVisible” must be true or false."))
    return Submission(game_map, read_key(body.get("_id")), visible, _read_picture(body.get("imageUrl")))


def new_key() -> str:
    return secrets.token_hex(KEY_LENGTH // 2)


def read_key(value: object) -> str | None:
    return trim(value) if isinstance(value, str) and _KEY.fullmatch(trim(value)) else None


def _read_picture(value: object) -> str:
    return value if isinstance(value, str) and _PICTURE.fullmatch(value) else ""
