import pytest

from tests.servers import new_server


@pytest.fixture(scope="module")
def server():
    """Here the real server has several workers."""
    with new_server(workers=3) as running:
        yield running


@pytest.fixture
def site():
    """Empty data with no server running on it yet."""
    with new_server(start=False, workers=2) as stopped:
        yield stopped
