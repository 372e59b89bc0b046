import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor


def at_once(actions):
    """Run each action in a thread of its own, all released together, and return their results in order."""
    barrier = threading.Barrier(len(actions))

    def run(action):
        barrier.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def statuses(answers):
    return dict(Counter(answer.status_code for answer in answers))
