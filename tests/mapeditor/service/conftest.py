import pytest

from tests.mapeditor.builders import map_body


@pytest.fixture
def save(api):
    """`save(name="Docks")` stores a valid map with these fields, and returns the answer."""
    return lambda *rows, **fields: api.call(201, "PUT", "/game-manager", map_body(*rows, **fields))
