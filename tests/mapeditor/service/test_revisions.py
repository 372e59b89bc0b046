from mapeditor.models import Revision
from tests.mapeditor.builders import KEEP, redraw

PICTURE = "data:image/png;base64,AAAA"


def test_each_save_is_kept_until_the_map_is_deleted(api, save):
    first = save()
    path = f"/api/maps/{first['_id']}/revisions"
    save(redraw(KEEP, (6, 6, "#")), _id=first["_id"], name="Docks")
    api.call(200, "PATCH", "/game-manager/visibility/Docks")
    assert [(revision["number"], revision["name"]) for revision in api.call(200, "GET", path)] == [
        (1, "Keep"),
        (2, "Docks"),
    ]
    assert [revision["number"] for revision in api.call(200, "GET", f"{path}?offset=1")] == [2]
    assert api.call(200, "GET", f"{path}/1")["grid"] == first["grid"]
    api.call(204, "DELETE", "/game-manager/Docks")
    api.refused(404, "MAP_NOT_FOUND", "GET", path)
    assert not Revision.objects.exists()


def test_restoring_is_a_new_save_that_leaves_visibility_alone(api, save):
    first = save(imageUrl=PICTURE)
    path = f"/api/maps/{first['_id']}/revisions"
    save(redraw(KEEP, (6, 6, "#")), _id=first["_id"], name="Docks", isVisible=True)
    restored = api.call(201, "POST", f"{path}/1/restore")
    assert restored == first | {"isVisible": True, "lastModified": restored["lastModified"]}
    assert [revision["name"] for revision in api.call(200, "GET", path)] == ["Keep", "Docks", "Keep"]


def test_a_refused_restore_changes_nothing(api, save):
    key = save()["_id"]
    path = f"/api/maps/{key}/revisions"
    save(_id=key, name="Docks")
    save()
    assert "“Keep”" in api.refused(400, "NAME_TAKEN", "POST", f"{path}/1/restore")
    api.refused(412, "STALE_VERSION", "POST", f"{path}/1/restore", headers={"If-Match": '"old"'})
    for number in (0, 3, 10**30):
        api.refused(404, "REVISION_NOT_FOUND", "POST", f"{path}/{number}/restore")
    assert len(api.call(200, "GET", path)) == 2
