"""Whatever changes a map wakes those who wait for it."""

import pytest

from core.accounts.callers import OPERATOR
from mapeditor import services
from mapeditor.submissions import Submission
from tests.following import assert_wakes
from tests.mapeditor.builders import game_map

pytestmark = pytest.mark.django_db

WRITES = {
    "save": lambda key: services.store(caller=OPERATOR, submission=Submission(game_map(name="New"), key)),
    "restore": lambda key: services.restore(caller=OPERATOR, key=key, number=1),
    "import": lambda key: services.store_collection(submissions={"file": Submission(game_map(name="New"), key)}),
    "delete": lambda key: services.delete_by_key(caller=OPERATOR, key=key),
}


@pytest.mark.parametrize("write", WRITES)
def test_a_write_wakes_the_gallery_the_editor_and_the_preview(client, save, write):
    key = save(name="Keep")["_id"]
    with assert_wakes(client, "/maps/", f"/api/maps/{key}", "/game-manager/Keep", f"/api/maps/{key}/preview"):
        WRITES[write](key)


def test_showing_and_copying_wake_the_gallery(client, save):
    key = save()["_id"]
    with assert_wakes(client, "/maps/", f"/api/maps/{key}"):
        services.set_visibility(caller=OPERATOR, key=key, visible=True)
    with assert_wakes(client, "/maps/"):
        services.duplicate(caller=OPERATOR, key=key)


def test_a_search_that_finds_nothing_learns_that_the_gallery_is_no_longer_empty(client):
    with assert_wakes(client, "/maps/?q=zzz"):
        services.add_samples(caller=OPERATOR)
