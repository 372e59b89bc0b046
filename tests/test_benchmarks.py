import sys

import pytest

from benchmarks.processes import in_new_process
from benchmarks.report import peak_megabytes


@pytest.mark.skipif(sys.platform != "linux", reason="peak memory is read from /proc")
def test_the_peak_memory_of_a_new_process_leaves_out_its_parents():
    ballast = b"x" * 300 * 2**20
    assert in_new_process(peak_megabytes) < len(ballast) / 2**20 < peak_megabytes()
