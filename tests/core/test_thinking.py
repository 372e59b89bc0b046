import os
import time

import pytest

from core.plain.errors import Busy, Refusal
from core.plain.values import read_whole
from core.thinking import ThinkingFailed, think


def refuse():
    raise Refusal("NO", "No.")


def test_a_function_runs_in_one_other_process_whatever_it_prints():
    first = think(os.getpid, seconds=60)
    assert think(print, "noise", seconds=60) is None
    assert think(os.getpid, seconds=60) == first != os.getpid()


def test_a_refusal_comes_back_and_a_bug_brings_its_traceback():
    with pytest.raises(Refusal, match="No"):
        think(refuse, seconds=60)
    with pytest.raises(ThinkingFailed, match="ZeroDivisionError"):
        think(divmod, 1, 0, seconds=60)


def test_a_thinker_that_hangs_is_killed_and_one_that_dies_is_replaced():
    with pytest.raises(Busy, match=r"over 0\.2 seconds"):
        think(time.sleep, 600, seconds=0.2)
    os.kill(think(os.getpid, seconds=60), 9)
    assert think(read_whole, "7", seconds=60) == 7
    with pytest.raises(Busy):
        think(os._exit, 1, seconds=60)
