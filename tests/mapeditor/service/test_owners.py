import pytest

from mapeditor.models import Map
from tests.mapeditor.builders import map_body

KEY = "65f0c0ffee0ddba11ad5eed5"
CHANGES = [
    (201, "PUT", "/game-manager", map_body(_id=KEY, description="Mine now.")),
    (201, "POST", f"/api/maps/{KEY}/revisions/1/restore", None),
    (200, "PATCH", "/game-manager/visibility/Keep", None),
    (204, "DELETE", "/game-manager/Keep", None),
]


@pytest.mark.parametrize(("status", "method", "path", "body"), CHANGES)
@pytest.mark.parametrize("by_staff", [False, True])
def test_only_its_creator_or_staff_change_a_map(protected, api_of, by_staff, status, method, path, body):
    ada, bob = api_of("ada"), api_of("bob")
    saved = ada.call(201, "PUT", "/game-manager", map_body(_id=KEY))
    bob.refused(403, "NOT_OWNER", method, path, body)
    assert bob.call(200, "GET", "/game-manager/Keep") == saved
    (api_of("eve", staff=True) if by_staff else ada).call(status, method, path, body)
    assert all(stored.owner.username == "ada" for stored in Map.objects.all())


def test_tiles_need_no_account_but_previews_do(protected, api, api_of):
    saved = api_of("ada").call(201, "PUT", "/game-manager", map_body())
    assert api.request("GET", saved["grid"]["matrix"][0][0]["image"]).status_code == 200
    api.refused(401, "AUTHENTICATION_REQUIRED", "GET", saved["imageUrl"])
