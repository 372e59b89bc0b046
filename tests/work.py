"""What `work` does and what the front hears, inside a test's own transaction."""

from contextlib import contextmanager

from django.db import connection
from django.utils import timezone

from core.games import get_storing_apps
from core.live.changes import CHANNEL
from core.work.tasks import Job


def do_due_work():
    """Run jobs until none is due, and count them."""
    count = 0
    tasks = [task for app in get_storing_apps() for task in app.list_tasks()]
    while due := [(task, Job(*row)) for task in tasks for row in task.list_pending() if row[1] <= timezone.now()]:
        task, job = due[0]
        task.run(job)
        count += 1
    return count


@contextmanager
def record_topics():
    """Give the set of the topics that the block announces."""
    topics = set()

    def record(execute, statement, parameters, many, context):
        if CHANNEL in statement and not statement.startswith("DELETE"):
            topics.update(parameters[0].split())
        return execute(statement, parameters, many, context)

    with connection.execute_wrapper(record):
        yield topics
