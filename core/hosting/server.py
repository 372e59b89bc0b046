"""Running granian."""

import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from typing import Any

from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from django.urls import get_resolver
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

from core.hosting.environment import SetupError
from core.plain import limits

# A worker has this many threads. On SQLite every writer waits behind a long turn, and the readers need some too.
# On PostgreSQL each thread keeps a connection, and three servers of four workers must fit in the default hundred.
THREADS = {"sqlite": 32, "postgresql": 8}


def claim_address(host: str, port: int) -> str:
    """Return the numeric address to listen on. Granian would share a busy port in silence, so this refuses one."""
    try:
        candidates = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(candidates, key=lambda entry: entry[0] != socket.AF_INET)
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise SetupError(f"Cannot listen on {host}, port {port}: {reason}. Try another --port or --host.") from None
    return str(address[0])


def run(*, address: str, port: int, workers: int, on_ready: Callable[[], None]) -> None:
    # A worker starts afresh, so that it shares no database connection and reads the environment as it now stands.
    multiprocessing.set_start_method("spawn", force=True)
    threading.Thread(target=_announce, args=(address, port, on_ready), daemon=True).start()
    Server(
        "ludotheque",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        blocking_threads=THREADS[connection.vendor],
        blocking_threads_idle_timeout=600,
        backpressure=1024,
        respawn_failed_workers=True,
        workers_kill_timeout=2 * limits.LOCK_SECONDS,
        log_level=LogLevels.error,
    ).serve(target_loader=_load_application, wrap_loader=False)


def _announce(address: str, port: int, on_ready: Callable[[], None]) -> None:
    target = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while True:
        try:
            socket.create_connection((target, port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
        else:
            return on_ready()


def _load_application() -> Any:
    if hasattr(signal, "pthread_sigmask"):
        # Ctrl+C reaches every process, and the server then sends SIGTERM. A granian worker that gets both can hang.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    application = get_internal_wsgi_application()
    _ = get_resolver().url_patterns  # This imports the views now, and not during the first request.
    return application


def _exit_with_parent() -> None:
    """End this worker when its server is killed. It would otherwise keep the port, and go on serving old code."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
