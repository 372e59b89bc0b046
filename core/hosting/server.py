"""Running granian."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

from core.deprecation import keep_old_names
from core.hosting.environment import SetupError
from core.hosting.work_process import WorkProcess
from core.plain import limits


class _LastingServer(Server):  # type: ignore[misc, valid-type]
    """Granian ends the whole server when a worker dies twice within seconds. This one always starts another."""

    def _respawn_workers(self, *args: Any, **kwargs: Any) -> None:
        time.sleep(0.2)  # A worker that cannot start must not take a whole core.
        super()._respawn_workers(*args, **kwargs)
        self.respawned_wrks.clear()
        # Granian can lose a death or a signal that comes while it is handling another.
        self.interrupt_children[:] = [worker.idx for worker in self.wrks if not worker.is_alive()]
        if self.interrupt_children or self.interrupt_signal:
            self.main_loop_interrupt.set()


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


def run(*, address: str, port: int, workers: int, on_ready: Callable[[], None], work: bool = True) -> None:
    # A worker starts afresh, so that it shares no database connection and reads the environment as it now stands.
    multiprocessing.set_start_method("spawn", force=True)
    threading.Thread(target=_announce, args=(address, port, on_ready), daemon=True).start()
    server = _LastingServer(
        "ludotheque",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        backlog=4096,
        backpressure=_allow_connections(),
        respawn_failed_workers=True,
        workers_kill_timeout=2 * limits.LOCK_SECONDS,
        log_level=LogLevels.error,
    )
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        # Granian takes the signal over, which would undo `nohup` for this process and for those that it starts.
        server.on_startup(lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    elif sys.platform != "win32" and any(map(os.isatty, (0, 1, 2))):
        server.on_startup(lambda: signal.signal(signal.SIGHUP, server.signal_handler_interrupt))
    with ExitStack() as stack:
        if work:
            process = WorkProcess(is_stopping=lambda: server.interrupt_signal)
            server.on_startup(lambda: stack.enter_context(process.keep_running()))
        server.serve(target_loader=_load_application, wrap_loader=False)


def _load_application() -> Any:
    from core.hosting.worker import load_application  # Only a worker needs the views in its memory.

    return load_application()


def _allow_connections() -> int:
    """Raise the limit on open files, which is often 1,024, and return how many connections a worker may take."""
    if sys.platform == "win32":
        return limits.CONNECTIONS
    import resource

    spare = 200  # The database, the thinkers and the static files need some too.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = limits.CONNECTIONS + spare
    if 0 <= soft < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
        return max(resource.getrlimit(resource.RLIMIT_NOFILE)[0] - spare, 50)
    return limits.CONNECTIONS


def _announce(address: str, port: int, on_ready: Callable[[], None]) -> None:
    target = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while True:
        try:
            socket.create_connection((target, port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
        else:
            return on_ready()


keep_old_names(__name__, THREADS="core.hosting.worker:THREADS")
