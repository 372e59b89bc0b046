import pytest

from tests.competition.conftest import people, time

__all__ = ["people", "time"]


@pytest.fixture(autouse=True)
def _think_in_this_process(quick_thinking):
    pass
