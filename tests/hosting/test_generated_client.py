"""A client that openapi-python-client makes from the schema. It needs an older httpx, and so its own environment."""

import os
import subprocess
import sys

import pytest

from tests.mapeditor.builders import map_body

pytestmark = pytest.mark.install

CALLS = """
import sys
from pathlib import Path

from ludotheque_client import Client
from ludotheque_client.api.mapeditor import get_api_maps_by_id, get_api_maps_by_id_export_by_kind as export
from ludotheque_client.api.mapeditor import get_api_maps_by_id_preview as preview
from ludotheque_client.models import GetApiMapsByIdExportByKindKind as Kind

url, key = sys.argv[1:]
client = Client(url, raise_on_unexpected_status=True)
assert get_api_maps_by_id.sync(key, client=client).name == "Keep"
assert export.sync("0" * 24, Kind.PNG, client=client).error == "MAP_NOT_FOUND"
Path("preview").write_bytes(preview.sync(key, client=client).payload.read())
for kind in Kind:
    Path(kind.value).write_bytes(export.sync(key, kind, client=client).payload.read())
"""


def test_a_generated_client_gets_every_export_whole(server, tmp_path):
    def run(*command):
        subprocess.run(command, cwd=tmp_path, env=os.environ | {"no_proxy": "127.0.0.1"}, check=True)

    key = server.call("PUT", "/game-manager", map_body())["_id"]
    (tmp_path / "schema.json").write_text(server.request("GET", "/api/schema").text, "utf-8")
    (tmp_path / "config.json").write_text('{"post_hooks": []}')
    run(sys.executable, "-m", "uv", "venv", "--quiet", "--python", sys.executable, "tool")
    run(sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", "tool", "openapi-python-client==0.29.1")
    options = ["--path=schema.json", "--config=config.json", "--meta=none", "--fail-on-warning"]
    run("tool/bin/openapi-python-client", "generate", *options)
    run("tool/bin/python", "-c", CALLS, server.url, key)

    kinds = {"json": "application/json", "png": "image/png", "tmx": "application/zip", "tmj": "application/zip"}
    for path, content_type in {"preview": "image/png", **{f"export/{kind}": kinds[kind] for kind in kinds}}.items():
        plain = server.request("GET", f"/api/maps/{key}/{path}")
        assert plain.headers["Content-Type"] == content_type
        assert (tmp_path / path.removeprefix("export/")).read_bytes() == plain.content
