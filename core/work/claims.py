"""Locks that keep two runners off one job. The system frees them when a runner is killed, so nothing has to expire."""

import zlib
from functools import cache

from django.db import connection
from filelock import FileLock, Timeout

from core.work.tasks import Task


def claim(task: Task, job_id: int) -> bool:
    """Take a job unless another runner has it. On SQLite, which has one writer, one runner has all the jobs."""
    if connection.vendor == "postgresql":
        return _call("pg_try_advisory_lock", task, job_id)
    try:
        _get_file_lock(str(connection.settings_dict["NAME"])).acquire(blocking=False)
    except Timeout:
        return False
    return True


def release(task: Task, job_id: int) -> None:
    if connection.vendor == "postgresql":
        _call("pg_advisory_unlock", task, job_id)
    else:
        _get_file_lock(str(connection.settings_dict["NAME"])).release()


def _call(function: str, task: Task, job_id: int) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s::int, %s::int)", [zlib.crc32(task.name.encode()) >> 1, job_id % 2**31])
        return bool(cursor.fetchone()[0])


@cache
def _get_file_lock(database: str) -> FileLock:
    return FileLock(f"{database}.work", mode=0o600)
