"""What runs in each of granian's worker processes."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
from types import FrameType
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.core.signals import request_started
from django.db import close_old_connections, connection, reset_queries
from django.urls import get_resolver

from core.front.application import Front
from core.front.threads import Threads
from core.hosting.processes import exit_with_parent
from core.http.lanes import Lane
from core.work import pulse
from core.work.waking import leave_work_to_its_process

logger = logging.getLogger("ludotheque.work")

# On SQLite every writer waits behind a long turn, and the readers need some threads too. On PostgreSQL each thread
# keeps a connection: with the slow lanes and the watcher, these make ten.
THREADS = {"sqlite": 32, "postgresql": 6}
# Answers get this long to leave, once the last one is made.
_FLUSH_SECONDS = 2


def load_application() -> Any:
    if sys.platform != "win32":
        # Ctrl+C reaches every process, and the server then sends SIGTERM. A granian worker that gets both can hang.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
    # The worker of a killed server would otherwise keep the port, and go on serving old code.
    threading.Thread(target=exit_with_parent, daemon=True).start()
    application = get_internal_wsgi_application()
    leave_work_to_its_process()
    _ = get_resolver().url_patterns  # This imports the views now, and not during the first request.
    if not settings.DEBUG:
        request_started.disconnect(reset_queries)  # Only DEBUG keeps queries.
    gc.freeze()  # What has been imported never becomes garbage, so no collection needs to look at it.
    # A writer needs the interpreter again after each statement, and by default waits 5 ms for it with its lock held.
    sys.setswitchinterval(0.001)
    # SQLite runs inside this process, so a second thread has no round trip to fill.
    main = Threads(THREADS[connection.vendor], eager=1 if connection.vendor == "sqlite" else None)
    front = Front(application, {Lane.MAIN: main, Lane.PASSWORDS: Threads(1), Lane.THINKING: Threads(2)})
    # Granian sets its own handler after this function, and before the loop runs.
    loop = asyncio.get_event_loop()
    pulse.note_interruption()
    loop.call_soon(_stop_on_sigterm, front, loop, loop.create_task(_keep_pulse(main)))
    return front


async def _keep_pulse(threads: Threads) -> None:
    """The pulse queues with the requests, so it stops whenever they cannot be answered, whatever the cause."""

    def send() -> None:
        close_old_connections()
        pulse.send_pulse()

    while True:
        try:
            await threads.run(send)
        except Exception:
            logger.exception("The server’s pulse could not be stored.")
        await asyncio.sleep(pulse.PULSE_SECONDS)


def _stop_on_sigterm(front: Front, loop: asyncio.AbstractEventLoop, pulsing: "asyncio.Task[None]") -> None:
    """Granian tells an application of a stop only when every connection has ended, so this listens beside it."""
    granian_handler = signal.getsignal(signal.SIGTERM)

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(front.stop)
        loop.call_soon_threadsafe(pulsing.cancel)
        loop.call_soon_threadsafe(_exit_when_idle, front, loop, False)
        if callable(granian_handler):
            granian_handler(number, frame)

    signal.signal(signal.SIGTERM, handle)


def _exit_when_idle(front: Front, loop: asyncio.AbstractEventLoop, was_idle: bool) -> None:
    """Granian would also wait for a client that has sent half of its headers, or that reads no answer."""
    is_idle = not front.requests_in_hand
    if was_idle and is_idle:
        os._exit(0)
    loop.call_later(_FLUSH_SECONDS if is_idle else 0.1, _exit_when_idle, front, loop, is_idle)
