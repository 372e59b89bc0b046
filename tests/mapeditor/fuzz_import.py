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
    from tests.mapeditor.files.documents import ENCODINGS, awkward_map, encoded, exported, tmj, tmx_in, zipped

ODD_VALUES = [None, True, -1, 0, 1.5, 1e300, 10**400, "", "nan", "\ud800", "\x00", "item", "start", [], [[]], [{}], {}]


def seeds():
    original = awkward_map()
    embedded = tmj(original)
    embedded["tilesets"] = [{"firstgid": 1, **json.loads(exported(original, "tmj")["ludotheque.tsj"])}]
    templated = tmj(original)
    templated["layers"][1]["objects"].append({"template": "a.tx", "x": 70, "y": 70})
    template = '<template><tileset firstgid="1" source="ludotheque.tsx"/><object gid="26"/></template>'
    yield json.dumps(json.loads(export(original, Kind.JSON).content)).encode()
    yield from (encoded(tmj(original)), encoded(embedded), zipped({"a.tmj": encoded(templated), "a.tx": template}))
    yield zipped({name: data for name, data in exported(original, "tmx").items() if not name.endswith(".png")})
    yield from (tmx_in(original, encoding).encode() for encoding in ENCODINGS)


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
                    return encoded(document)[:max_size]
                holder = holder[key]
    return atheris.Mutate(data, max_size)


def check(data):
    try:
        game_map = read_file(data)
    except Malformed as refusal:
        str(refusal).encode()
        return
    problems = [str(problem.message).encode() for problem in verify(game_map)]
    if not problems and len(data) % 16 == 0:  # exporting is slow beside importing
        assert read_file(export(game_map, Kind.TMX).content) == game_map


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    atheris.Setup(sys.argv, check, custom_mutator=mutate)
    atheris.Fuzz()
