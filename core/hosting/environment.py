"""What a host sets in environment variables, read and checked for the settings."""

import ipaddress
import os
import re
import secrets
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from filelock import FileLock

from core.plain import limits
from core.plain.values import read_choice

VERSION = "0.2.0"
LOOPBACK_HOSTS = ["localhost", ".localhost", "127.0.0.1", "[::1]"]
# Django reads these options of a PostgreSQL address itself, and gives the others to libpq.
_DJANGO_OPTIONS = {"assume_role", "isolation_level", "prepare_threshold", "server_side_binding"}
_NUMERIC_OPTIONS = {"connect_timeout": r"-?\d+(\.\d*)?", "isolation_level": "[1-4]", "prepare_threshold": r"\d+"}


class SetupError(Exception):
    """The server cannot run as it is set up. The message is one line that names the cause."""


def _read_variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _read_list(name: str) -> list[str]:
    return _read_variable(name).replace(",", " ").split()


def data_dir() -> Path:
    chosen = _read_variable("LUDOTHEQUE_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("ludotheque", False)


def unwritable(folder: Path, error: OSError) -> SetupError:
    return SetupError(f"Cannot write to the data folder {folder} ({error.strerror}). Set LUDOTHEQUE_DATA_DIR.")


def make_private_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from None


def secret_key(folder: Path) -> str:
    if key := _read_variable("LUDOTHEQUE_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    make_private_folder(folder)
    try:
        if not (path.exists() and path.stat().st_size):
            with FileLock(folder / "secret-key.lock", mode=0o600):
                _write_key(path)
        return path.read_text().strip()
    except OSError as error:
        raise unwritable(folder, error) from None


def _write_key(path: Path) -> None:
    if path.exists() and path.stat().st_size:
        return  # Another server has written it meanwhile.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(secrets.token_urlsafe(64))
    Path(draft.name).replace(path)


def database_url() -> str:
    return _read_variable("DATABASE_URL")


def database(folder: Path, url: str) -> dict[str, Any]:
    config: dict[str, Any]
    try:
        config = dict(dj_database_url.parse(url)) if url else {"NAME": str(folder / "ludotheque.sqlite3")}
    except ValueError:
        config = {"ENGINE": "unknown"}
    engine = str(config.get("ENGINE", "sqlite3")).rpartition(".")[2]
    given = config.get("OPTIONS", {})
    if engine == "sqlite3" and config["NAME"] != ":memory:":
        options = {"transaction_mode": "IMMEDIATE", "timeout": limits.LOCK_SECONDS}
        config |= {"ENGINE": "core.db.sqlite", "OPTIONS": options | {"init_command": "PRAGMA synchronous=FULL"}}
    elif engine == "postgresql":
        _check_postgresql_url(config["NAME"], given)
        options = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "keepalives_idle": 10} | given
        config |= {"ENGINE": "core.db.postgresql", "OPTIONS": options, "CONN_HEALTH_CHECKS": True}
    else:
        # The URL holds a password, so the message does not repeat it.
        raise SetupError(
            "DATABASE_URL must look like postgres://user:password@host/name, with special characters percent-encoded."
        )
    return config | {"CONN_MAX_AGE": None}


def _check_postgresql_url(name: str, options: dict[str, Any]) -> None:
    """Refuse what Django or its driver would meet only on connecting, and report with a traceback."""
    from psycopg.pq import Conninfo  # SQLite's users do not pay for this import.

    if len(name) > 63 or not (name or "service" in options):
        raise SetupError("DATABASE_URL must end with the name of a database, of 63 characters at most.")
    known = {option.keyword.decode() for option in Conninfo.get_defaults()} | _DJANGO_OPTIONS
    for option, value in options.items():
        if option not in known:
            # A password with a bare “?” would spill into the options, so only a plain word is repeated.
            shown = f" “{option}”" if re.fullmatch(r"[\w-]{1,40}", option) else ""
            hint = "For a schema, write “options=-csearch_path%3DNAME”." if option == "schema" else "Remove it."
            raise SetupError(f"DATABASE_URL has an option{shown} that PostgreSQL does not know. {hint}")
        if isinstance(value, list):
            raise SetupError(f"DATABASE_URL has the option “{option}” more than once.")
        if option in _NUMERIC_OPTIONS and not re.fullmatch(_NUMERIC_OPTIONS[option], str(value)):
            raise SetupError(f"The option “{option}” of DATABASE_URL is not a number that it can take.")


def host_name(entry: str) -> str:
    """Return a host as Django compares it, from a name that may have been pasted with its scheme or port."""
    if entry.count(":") > 1 and "[" not in entry and "/" not in entry:
        entry = f"[{entry}]"
    try:
        name = urlsplit(entry if "//" in entry else f"//{entry}").hostname
    except ValueError:
        name = None
    if not name:
        raise SetupError(f"“{entry}” is not a host name. Check LUDOTHEQUE_HOSTS and --host.")
    return f"[{name}]" if ":" in name else name.removeprefix("*") if name.startswith("*.") else name


def hosts() -> list[str]:
    return [*LOOPBACK_HOSTS, *map(host_name, _read_list("LUDOTHEQUE_HOSTS"))]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def read_choice_variable(name: str, choices: tuple[str, ...]) -> str | None:
    value = _read_variable(name)
    choice = read_choice(value, choices)
    if value and choice is None:
        raise SetupError(f"{name} is “{value}”; it must be {' or '.join(choices)}.")
    return choice


def chosen_access() -> str | None:
    return read_choice_variable("LUDOTHEQUE_ACCESS", ("open", "protected"))


def access() -> str:
    return chosen_access() or ("open" if all(map(is_loopback, hosts())) else "protected")


def behind_tls_proxy() -> bool:
    value = _read_variable("LUDOTHEQUE_HTTPS").lower()
    if value not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise SetupError(f"LUDOTHEQUE_HTTPS is “{value}”; it must be 1 or 0.")
    return value in ("1", "true", "yes", "on")


def read_maximums(defaults: Mapping[str, int]) -> dict[str, int | None]:
    """Return each limit as its variable `LUDOTHEQUE_MAX_…` sets it. None stands for no limit."""
    prefix = "LUDOTHEQUE_MAX_"
    for variable in os.environ:
        if variable.startswith(prefix) and variable.removeprefix(prefix) not in defaults:
            raise SetupError(f"{variable} is no setting. After {prefix} comes one of: {', '.join(defaults)}.")
    return {name: _read_maximum(prefix + name, default) for name, default in defaults.items()}


def _read_maximum(variable: str, default: int) -> int | None:
    value = _read_variable(variable)
    if not value:
        return default
    if value.lower() in ("none", "off", "unlimited"):
        return None
    # Thousands may be set apart, as the manual writes them.
    if re.fullmatch(r"[1-9][0-9]{0,14}|[1-9][0-9]{0,2}([,_\s][0-9]{3}){1,4}", value):
        return int(re.sub(r"\D", "", value))
    raise SetupError(f"{variable} is “{value}”; it must be a whole number of at least 1, or none.")


def tls_origins() -> list[str]:
    """Return our own pages' origins behind a proxy that ends TLS."""
    names = [host for host in hosts() if host != "*" and not is_loopback(host)]
    return [f"https://*{host}" if host.startswith(".") else f"https://{host}" for host in names]


def origin_patterns() -> list[str]:
    patterns = [r"^https?://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$"]
    for entry in _read_list("LUDOTHEQUE_CORS_ORIGINS"):
        origin = re.fullmatch(r"([a-z][a-z0-9+.-]*://[^/]+)(/.*)?", entry.lower())
        if entry == "*":
            patterns.append("^.*$")
        elif origin:
            # A browser leaves the default port out of an origin.
            patterns.append("^" + re.escape(re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", origin[1])) + "$")
        else:
            raise SetupError(f"“{entry}” in LUDOTHEQUE_CORS_ORIGINS is not an origin such as https://example.org.")
    return patterns
