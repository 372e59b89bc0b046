"""The loop that starts each job when it is due, and tries a failed one again later."""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime
from math import inf
from threading import Event
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, close_old_connections, connection
from django.utils import timezone

from core.games import get_storing_apps
from core.work import claims
from core.work.tasks import Job, Task

logger = logging.getLogger("ludotheque.work")

RETRY_SECONDS = 1.1
_LONGEST_RETRY_SECONDS = 300
# The runner looks this often even when nothing wakes it, since another runner may have died with a job in hand.
_LOOK_SECONDS = 1
_JOBS_IN_VIEW = 100


class _Retry(NamedTuple):
    failures: int
    time: float


class _Queue:
    """The jobs of one task."""

    def __init__(self, task: Task, wake: Event, keeps_connections: bool) -> None:
        self.task, self.wake, self.keeps_connections = task, wake, keeps_connections
        self.pool = ThreadPoolExecutor(task.threads, "work")
        self.running: dict[int, Future[_Retry | None]] = {}
        self.retries: dict[int, _Retry] = {}

    def start_due_jobs(self) -> float:
        """Return the seconds until this queue should be looked at again, which are infinite if it is empty."""
        self.collect_ended_jobs()
        limit = _JOBS_IN_VIEW + len(self.retries)
        pending: dict[int, datetime] = dict(self.task.list_pending()[:limit])
        if len(pending) < limit:
            self.retries = {key: retry for key, retry in self.retries.items() if key in pending}
        now = timezone.now()
        delays = {key: max((due - now).total_seconds(), self._get_retry_delay(key)) for key, due in pending.items()}
        ready = [key for key, delay in delays.items() if delay <= 0]
        for key in ready:
            if key not in self.running and len(self.running) < self.task.threads and claims.claim(self.task, key):
                failures = self.retries.pop(key, _Retry(0, 0)).failures
                job = Job(key, pending[key], failures, max(len(ready) / self.task.threads, 1))
                self.running[key] = self.pool.submit(self._run, job)
                self.running[key].add_done_callback(lambda _: self.wake.set())
        waits = [delay if delay > 0 else _LOOK_SECONDS for delay in delays.values()]
        return min(waits, default=_LOOK_SECONDS if self.running else inf)

    def collect_ended_jobs(self) -> None:
        for key in [key for key, future in self.running.items() if future.done()]:
            if retry := self.running.pop(key).result():
                self.retries[key] = retry
            claims.release(self.task, key)

    def _get_retry_delay(self, key: int) -> float:
        return self.retries[key].time - time.monotonic() if key in self.retries else -inf

    def _run(self, job: Job) -> _Retry | None:
        close_old_connections()
        try:
            self.task.run(job)
        except (OperationalError, InterfaceError) as error:
            logger.warning("%s %s waits for the database: %s", self.task.name, job.id, str(error).partition("\n")[0])
            return _Retry(job.failures, time.monotonic() + RETRY_SECONDS)
        except Exception:
            delay = min(RETRY_SECONDS * 2 ** min(job.failures, 10), _LONGEST_RETRY_SECONDS)
            logger.exception("%s %s failed, and is tried again in %.0f s.", self.task.name, job.id, delay)
            return _Retry(job.failures + 1, time.monotonic() + delay)
        finally:
            if not self.keeps_connections:
                connection.close()
        return None


class Runner:
    def __init__(self, *, keeps_connections: bool = True) -> None:
        self.wake = Event()
        tasks = [task for app in get_storing_apps() for task in app.list_tasks()]
        self._queues = [_Queue(task, self.wake, keeps_connections) for task in tasks]
        self._is_cut_off = False

    def start_due_jobs(self) -> float:
        """Return the seconds until more is due, which are infinite if no work is stored."""
        self.wake.clear()
        try:
            delay = min((queue.start_due_jobs() for queue in self._queues), default=inf)
        except (OperationalError, InterfaceError) as error:
            if not self._is_cut_off:
                logger.warning("Work waits for the database: %s", str(error).partition("\n")[0])
            self._is_cut_off = True
            connection.close()
            return RETRY_SECONDS
        self._is_cut_off = False
        return delay

    def sleep(self, seconds: float) -> None:
        self.wake.wait(min(seconds, _LOOK_SECONDS))

    def close(self) -> None:
        """Wait for the jobs in hand."""
        for queue in self._queues:
            queue.pool.shutdown()
        connection.close()
