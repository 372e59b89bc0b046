"""Reading a program's command line, as people really type it."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from core.plain.errors import Refusal

_SERVER_VARIABLES = ("LUDOTHEQUE_", "DATABASE_URL", "DJANGO_")
_SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".sh", ".php", ".pl", ".lua", ".java")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""")
_SHELL_SYNTAX = re.compile(r"[|&;<>$`]")
_CURLY_QUOTES = str.maketrans("“”‘’\xa0", "\"\"'' ")


class CannotStart(Refusal):
    def __init__(self, text: str, cause: str) -> None:
        super().__init__("CANNOT_START", f"“{text}” cannot start: {cause}.")


class CommandLine(NamedTuple):
    text: str
    """This is the command as it was typed."""
    words: list[str]
    environment: dict[str, str]


def read_command(text: str) -> CommandLine:
    """Return how to start a program, or raise `CannotStart`. The server's settings are kept from its environment."""
    text = text.strip()
    environment = {name: value for name, value in os.environ.items() if not name.startswith(_SERVER_VARIABLES)}
    # Python holds back what it prints to a pipe, and a beginner's first bot would lose every game on time.
    environment["PYTHONUNBUFFERED"] = "1"
    if _is_file(text):
        return CommandLine(text, _find_program(text, [text]), environment)
    line = text.translate(_CURLY_QUOTES)
    words = _split_words(text, line)
    if sys.platform != "win32" and _SHELL_SYNTAX.search(_QUOTED.sub("", line)):
        python = f"{shlex.quote(sys.executable)} " if words[0].lower().endswith(".py") else ""
        return CommandLine(text, ["/bin/sh", "-c", python + line], environment)
    while words and _ASSIGNMENT.match(words[0]) and not _is_file(words[0]):
        name, _, value = words.pop(0).partition("=")
        environment[name] = value
    if not words:
        raise CannotStart(text, "it names no program")
    return CommandLine(text, _find_program(text, _join_path(words)), environment)


def _is_file(name: str) -> bool:
    # Unlike `Path`, this does not raise for a name that is too long or for an unknown `~user`.
    return os.path.isfile(_expand_home(name))  # noqa: PTH113


def _expand_home(word: str) -> str:
    return os.path.expanduser(word)  # noqa: PTH111


def _split_words(text: str, line: str) -> list[str]:
    try:
        return shlex.split(line.replace("\\", "\\\\") if sys.platform == "win32" else line)
    except ValueError as error:
        raise CannotStart(text, str(error).lower()) from None


def _join_path(words: list[str]) -> list[str]:
    """Make one word of the first ones, if they are a file's path that has spaces and no quotes."""
    for end in range(len(words), 1, -1):
        if _is_file(path := " ".join(words[:end])):
            return [path, *words[end:]]
    return words


def _find_program(text: str, words: list[str]) -> list[str]:
    name, arguments = _expand_home(words[0]), [_expand_home(word) for word in _join_path(words[1:])]
    path = str(Path(name).absolute())
    if name.lower().endswith(".py") and _is_file(name):
        return [sys.executable, path, *arguments]
    program = shutil.which(path) or shutil.which(name) or (sys.executable if name in ("python", "python3") else None)
    if program is None:
        if _is_file(name):
            raise CannotStart(text, "the file is not executable. Use chmod +x, or name its interpreter first")
        raise CannotStart(text, "it is a folder" if os.path.isdir(name) else f"there is no file or command “{name}”")  # noqa: PTH112
    script = arguments[0] if arguments and not _is_file(name) else ""
    if script.endswith(_SCRIPTS) and not script.startswith("-") and not _is_file(script):
        raise CannotStart(text, f"there is no file “{script}”")
    return [program, *arguments]
