import json
from io import StringIO
from unittest.mock import patch

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from mapeditor.models import Map, Revision
from tests.mapeditor.builders import KEEP, game_map, map_body, redraw
from tests.mapeditor.files.documents import export_files, export_tmj
from tests.servers import Server

KEY = "65f0c0ffee0ddba11ad5eed5"
WALLED_IN = redraw(KEEP, (2, 6, "#"), (4, 8, "#"))


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    return write


def run(*arguments, fails=None):
    output = StringIO()
    if fails:
        with pytest.raises(CommandError, match=fails):
            call_command(*map(str, arguments), stdout=output, stderr=output)
    else:
        call_command(*map(str, arguments), stdout=output, stderr=output)
    return output.getvalue()


def test_check_map_needs_neither_a_database_nor_a_data_folder(tmp_path, write):
    good, bad = write("good.json", map_body()), write("bad.json", map_body(WALLED_IN))
    machine = Server(tmp_path)
    assert machine.manage("check_map", good).stdout == f"{good}: valid\n"
    result = machine.manage("check_map", good, bad, check=False)
    assert (result.returncode, machine.data.exists()) == (1, False)
    assert f"{bad}: UNREACHABLE_TILES: 12 cells" in result.stdout
    assert " ".join(f"({row}, {col})" for row in range(4) for col in (7, 8, 9)) in result.stdout


def test_a_report_is_printed_whatever_the_encoding_of_the_output(tmp_path, write):
    path = write("城.json", map_body())
    assert (
        Server(tmp_path, PYTHONIOENCODING="cp1252").manage("check_map", path).stdout.endswith("\\u57ce.json: valid\n")
    )


def test_check_map_goes_on_after_a_file_that_it_cannot_read(tmp_path, write):
    (tmp_path / "empty").mkdir()
    paths = [tmp_path / "lost.tmx", write("cut.json", b"{"), tmp_path / "empty", write("good.json", map_body())]
    verdicts = [line.split(": ")[1] for line in run("check_map", *paths, fails="3 of 4").splitlines()]
    assert verdicts == ["UNREADABLE", "MALFORMED", "NO_MAP", "valid"]


def test_a_tileset_is_read_from_beside_a_file_but_never_for_an_upload(tmp_path, write, api):
    files = export_files(game_map(), "tmx")
    tileset = write("art/own.tsx", files["ludotheque.tsx"])
    path = write("levels/keep.tmx", files["map.tmx"].replace(b"ludotheque.tsx", b"../art/own.tsx"))
    write("package.json", {"name": "game"})
    write(".cache/broken.json", b"{")
    assert run("check_map", tmp_path) == f"{path}: valid\n"
    upload = files["map.tmx"].replace(b"ludotheque.tsx", bytes(tileset))
    assert "is missing" in api.refused(400, "MALFORMED", "POST", "/api/maps/import", upload)


@pytest.mark.parametrize("kind", ["json", "tmx", "tmj"])
def test_a_collection_moves_whole(tmp_path, save, kind):
    for name in ("Keep", "keep!", "城", "塔"):
        save(name=name, isVisible=name == "Keep", imageUrl="data:image/png;base64,AAAA")

    def collection():
        extras = ("key", "visible", "picture") if kind == "json" else ()
        return {(stored.game_map, *(getattr(stored, field) for field in extras)) for stored in Map.objects.all()}

    before = collection()
    run("export_maps", tmp_path / "out", "--format", kind)
    assert "0 created, 0 updated, 4 unchanged" in run("import_maps", tmp_path / "out")
    Map.objects.all().delete()
    assert "4 created" in run("import_maps", tmp_path / "out")
    assert collection() == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_list_of_maps_is_imported(db, write, encoding):
    run("import_maps", write("all.json", json.dumps([map_body(name="a"), map_body(name="b")]).encode(encoding)))
    assert [stored.name for stored in Map.objects.order_by("id")] == ["a", "b"]


@pytest.mark.parametrize(
    ("last", "code"),
    [
        (map_body(WALLED_IN, name="c"), "UNREACHABLE_TILES"),
        ("a map", "MALFORMED"),
        (map_body(name="New", description="Another."), "NAME_TAKEN"),
        (map_body(_id=KEY, name="c"), "SAME_MAP"),
    ],
)
def test_an_import_is_all_or_nothing(save, write, last, code):
    save(_id=KEY)
    path = write("all.json", [map_body(name="New"), map_body(_id=KEY, description="Changed."), last])
    assert f"{path}, map 3: {code}" in run("import_maps", path, fails="Nothing was imported")
    assert (Map.objects.get().game_map, Revision.objects.count()) == (game_map(), 1)


def test_a_namesake_is_replaced_only_when_asked(save, write):
    save(_id=KEY)
    path = write("keep.json", map_body(description="Changed."))
    run("import_maps", path, fails="--replace")
    assert "1 updated" in run("import_maps", path, "--replace")
    assert (Map.objects.get(key=KEY).description, Revision.objects.count()) == ("Changed.", 2)


@pytest.mark.parametrize("options", [[], ["--replace"]])
def test_maps_of_a_collection_may_take_each_others_names(save, write, options):
    first, second = (save(name=name)["_id"] for name in "ab")
    third = save(name="c")["_id"]
    renamed = {KEY: "c", first: "b", second: "a", third: "d"}
    run("import_maps", write("all.json", [map_body(_id=key, name=name) for key, name in renamed.items()]), *options)
    assert dict(Map.objects.values_list("key", "name")) == renamed


def test_a_map_with_a_huge_item_comes_back_from_its_export(tmp_path, save):
    grid = map_body()["grid"]
    grid["matrix"][0][1]["item"] = {"id": "atlas", "pages": [0] * 100_000}
    save(grid=grid)
    run("export_maps", tmp_path)
    assert "1 unchanged" in run("import_maps", tmp_path)


def test_an_export_overwrites_other_content_only_when_asked(tmp_path, save, write):
    save(name="Docks")
    save()
    mine = write("keep.json", b"my notes")
    run("export_maps", tmp_path, fails="--overwrite")
    assert (list(tmp_path.iterdir()), mine.read_bytes()) == ([mine], b"my notes")
    run("export_maps", tmp_path, "--overwrite")
    run("export_maps", tmp_path)
    assert json.loads(mine.read_bytes())["name"] == "Keep"


def test_an_export_clears_the_draft_of_one_that_was_killed(tmp_path, save):
    save()
    with patch("pathlib.Path.replace", side_effect=SystemExit), patch("shutil.rmtree"), pytest.raises(SystemExit):
        run("export_maps", tmp_path)
    assert [path.is_dir() for path in tmp_path.iterdir()] == [True]
    run("export_maps", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["keep.json"]


def test_the_demo_adds_the_samples_once_and_leaves_a_namesake(save):
    config = apps.get_app_config("mapeditor")
    assert not config.holds_data()
    save(name="Mill Race")
    assert config.fill_demo() == "added Winter Keep, Sunken Cloister"
    config.fill_demo()
    assert config.holds_data()
    assert (Revision.objects.count(), Map.objects.get_by_name("Mill Race").game_map) == (3, game_map(name="Mill Race"))


@pytest.mark.django_db
@pytest.mark.parametrize("command", ["check_map", "import_maps"])
def test_a_command_names_what_it_cannot_keep_and_goes_on(write, command):
    document, errors = export_tmj(game_map()), StringIO()
    document["layers"].append({"type": "imagelayer", "name": "Sky"})
    path = write("keep.tmj", document)
    call_command(command, path, stdout=StringIO(), stderr=errors)
    assert errors.getvalue() == f"{path}: NOT_KEPT: The image layer “Sky” is left out.\n"
