from io import BytesIO

import pytest
from PIL import Image

from tests.mapeditor.builders import KEEP, redraw


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp", "PNG;charset=utf-8"])
def test_a_clients_own_picture_is_kept(api, save, kind):
    url = f"data:image/{kind};base64,AAAA"
    save(imageUrl=url)
    assert api.call(200, "GET", "/game-manager/Keep")["imageUrl"] == url


@pytest.mark.parametrize(
    "url",
    [
        None,
        7,
        "picture.png",
        "data:image/svg+xml;base64,AAAA",
        "data:image/pngx,AAAA",
        "data:image/png;base64,",
        "data:image/png;base64,\x00",
    ],
)
def test_any_other_picture_gives_way_to_our_preview(api, save, url):
    answer = api.request("GET", save(imageUrl=url)["imageUrl"])
    assert Image.open(BytesIO(answer.content)).format == "PNG"


def test_a_preview_has_a_new_address_after_each_save(api, save):
    first = save()
    old = api.request("GET", first["imageUrl"])
    second = save(redraw(KEEP, (6, 6, "#")), _id=first["_id"], imageUrl=first["imageUrl"])
    new = api.request("GET", second["imageUrl"])
    assert old.content != new.content
    assert "immutable" in new["Cache-Control"]
    assert "no-cache" in api.request("GET", first["imageUrl"])["Cache-Control"]
    api.call(304, "GET", second["imageUrl"], headers={"If-None-Match": new["ETag"]})
    revisions = api.call(200, "GET", f"/api/maps/{first['_id']}/revisions")
    assert [api.request("GET", revision["imageUrl"]).content for revision in revisions] == [old.content, new.content]


def test_each_wall_has_its_own_cacheable_image(api):
    answers = [api.request("GET", f"/maps/tiles/wall-{mask}.png") for mask in range(16)]
    assert len({answer.content for answer in answers}) == 16
    assert "max-age" in answers[0]["Cache-Control"]
    assert api.request("GET", "/maps/tiles/wall-16.png").status_code == 404
