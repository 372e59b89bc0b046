"""Fuzz the importers with atheris: see "Fuzzing" in docs/map-files.md.

Any file must give a map that survives being exported, or a `Malformed` whose sentence can be sent.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["mapeditor.files", "mapeditor.rules", "core", "zipfile"]):
    from mapeditor.files import Kind, export, read_file
    from mapeditor.rules import Malformed, verify
    from tests.mapeditor.files.documents import (
        ENCODINGS,
        SHAPES,
        TYPED_ITEM,
        build_awkward_map,
        build_tmx,
        encode_json,
        export_files,
        export_tmj,
        export_tmx_in,
        make_zip,
    )

ODD_VALUES = [None, True, -1, 0, 1.5, 1e300, 10**400, "", "nan", "\ud800", "\x00", "item", "start", [], [[]], [{}], {}]


def make_seeds():
    original = build_awkward_map()
    embedded = export_tmj(original)
    embedded["tilesets"] = [{"firstgid": 1, **json.loads(export_files(original, "tmj")["ludotheque.tsj"])}]
    templated = export_tmj(original)
    templated["layers"][1]["objects"].append({"template": "a.tx", "x": 70, "y": 70})
    template = '<template><tileset firstgid="1" source="ludotheque.tsx"/><object gid="26"/></template>'
    yield json.dumps(json.loads(export(original, Kind.JSON).content)).encode()
    yield from (
        encode_json(export_tmj(original)),
        encode_json(embedded),
        make_zip({"a.tmj": encode_json(templated), "a.tx": template}),
    )
    yield make_zip({name: data for name, data in export_files(original, "tmx").items() if not name.endswith(".png")})
    yield from (export_tmx_in(original, encoding).encode() for encoding in ENCODINGS)
    yield build_tmx(TYPED_ITEM)
    yield from (build_tmx(objects, tilesets) for objects, tilesets, _ in SHAPES.values())


def mutate(data, max_size, seed):
    """Changing bytes mostly breaks the syntax, so half of the time one value of a JSON file is replaced instead."""
    generator = Random(seed)
    if generator.random() < 0.5:
        with suppress(ValueError, RecursionError, IndexError):
            holder = document = json.loads(data)
            while isinstance(holder, dict | list):
                key = generator.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
                if not isinstance(holder[key], dict | list) or generator.random() < 0.1:
                    holder[key] = generator.choice(ODD_VALUES)
                    return encode_json(document)[:max_size]
                holder = holder[key]
    return atheris.Mutate(data, max_size)


def check(data):
    try:
        game_map = read_file(data)
    except Malformed as refusal:
        str(refusal).encode()
        return
    problems = [str(problem.message).encode() for problem in verify(game_map)]
    if not problems and len(data) % 16 == 0:  # Exporting is much slower than importing.
        assert read_file(export(game_map, Kind.TMX).content) == game_map


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(make_seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    atheris.Setup(sys.argv, check, custom_mutator=mutate)
    atheris.Fuzz()
