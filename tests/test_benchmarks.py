import sys

import pytest

from benchmarks.processes import in_new_process
from benchmarks.report import median_interval, peak_megabytes


@pytest.mark.skipif(sys.platform != "linux", reason="peak memory is read from /proc")
def test_the_peak_memory_of_a_new_process_leaves_out_its_parents():
    ballast = b"x" * 300 * 2**20
    assert in_new_process(peak_megabytes) < len(ballast) / 2**20 < peak_megabytes()


@pytest.mark.parametrize(("count", "ranks"), [(6, (1, 6)), (15, (4, 12)), (40, (14, 27))])
def test_the_interval_of_a_median_is_that_of_the_sign_test(count, ranks):
    assert median_interval(range(count, 0, -1)) == ranks
