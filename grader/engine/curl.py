"""A failure's requests become lines for bash or zsh, which send them again however often they are pasted."""

import json
import re
import shlex
from collections.abc import Sequence

from grader.engine.client import Fault
from grader.engine.requests import Call, Variable


def write_curl_lines(url: str, calls: Sequence[Call], names: Sequence[str], fault: str | None) -> tuple[str, ...]:
    script = _Script(url, names)
    lines = [line for call in calls[:-1] for line in script.write_call(call)]
    limit = "-m 10 " if fault in (Fault.HANG, Fault.FLOOD) else ""
    last = script.write_command(calls[-1], f"{limit}-i")
    return (*lines, *script.declare_new_names(), f"{last} | head -c 2000" if fault == Fault.FLOOD else last)


def _pipe_to_python(statement: str) -> str:
    return 'printf %s "$ANSWER" | python3 -c ' + shlex.quote(f"import json,sys; a=json.load(sys.stdin); {statement}")


class _Script:
    def __init__(self, url: str, names: Sequence[str]) -> None:
        self.url = url
        self.names = names
        self.variables: dict[Variable, str] = {}
        self.shell_names: dict[str, str] = {}  # This maps a piece of a path or a body to the variable that replaces it.
        self.used_names: list[str] = []
        self.undeclared: list[str] = []

    def write_call(self, call: Call) -> list[str]:
        if not call.variables:
            command = self.write_command(call, r"-w '\n'")
            return [*self.declare_new_names(), command]
        lines = [f"ANSWER=$({self.write_command(call)})"]
        for variable in call.variables:
            name = f"VALUE{len(self.variables) + 1}"
            marker = self.variables[variable] = f"__{name}__"
            self.shell_names[marker] = name
            if isinstance(variable.value, str):
                statement = f"print({variable.python})"
            else:
                self.shell_names[json.dumps(marker)] = name  # In a body, this value takes no quotes.
                statement = f"print(json.dumps({variable.python}))"
            lines.append(f"{name}=$({_pipe_to_python(statement)})")
        return [*self.declare_new_names(), *lines]

    def write_command(self, call: Call, options: str = "") -> str:
        method, body = call.route.method, call.format_body(self._get_placeholder)
        words = [
            "curl -sS",
            options,
            "-g" if "[" in self.url else "",
            "-L" if call.redirected else "",
            "" if method == ("GET" if body is None else "POST") else f"-X {method}",
            self._quote(self.url + call.format_path(self._get_placeholder)),
            "" if body is None else f"-H 'Content-Type: application/json' -d {self._quote(body)}",
        ]
        return " ".join(filter(None, words))

    def declare_new_names(self) -> list[str]:
        """Return the lines that give a random value to each name that the latest command was the first to use."""
        names, self.undeclared = self.undeclared, []
        return [f"{name}=try-$$-$RANDOM$RANDOM" for name in names]

    def _get_placeholder(self, variable: Variable) -> object:
        return self.variables.get(variable, variable.value)

    def _quote(self, text: str) -> str:
        patterns = [*map(re.escape, self.shell_names), *(re.escape(name) + r"(?![0-9])" for name in self.names)]
        if not patterns:
            return shlex.quote(text)
        pieces = re.split(f"({'|'.join(patterns)})", text)
        return "".join(
            f'"${self._get_shell_name(piece)}"' if index % 2 else shlex.quote(piece)
            for index, piece in enumerate(pieces)
            if piece
        )

    def _get_shell_name(self, piece: str) -> str:
        if piece in self.shell_names:
            return self.shell_names[piece]
        if piece not in self.used_names:
            self.used_names.append(piece)
            self.undeclared.append(f"NAME{len(self.used_names)}")
        return f"NAME{self.used_names.index(piece) + 1}"
