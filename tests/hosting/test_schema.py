"""Schemathesis on every operation of the schema. For a longer run with a new seed: FUZZ_EXAMPLES=200 make test."""

import json
import os
import subprocess
import sys

import pytest

from tests.hosting.everything import NAME, store_everything
from tests.servers import ROOT, new_server

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]
LONG_RUN = os.environ.get("FUZZ_EXAMPLES")


def aimed_at_what_is_stored(site):
    """Most generated paths name nothing, and would never get past a 404."""
    (stored,) = site.call("GET", "/game-manager")
    aims = {
        "^/games/": {"id": [1, 2]},
        "^/api/skirmishes/": {"id": [1, 2]},
        "^/api/(tournaments|challenges)/": {"id": [1, 2]},
        "^/api/ratings/": {"game": ["jaipur"], "id": [1, 2]},
        "^/api/games/": {"id": [NAME, f"{NAME} lost", "test"]},
        "^/api/maps/": {"id": [stored["_id"]], "number": [1, 2]},
        "^/game-manager/": {"name": [NAME]},
        "^/(worlds|characters|hamstagram|rattedin|turns)/": {
            "slug": ["career", "default"],
            "name": [f"{NAME} agent", f"{NAME} lawyer"],
            "number": [9, 11, 12],
        },
    }
    lines = []
    for index, (paths, parameters) in enumerate(aims.items()):
        for name, values in parameters.items():
            lines += [f"[dictionaries.{name}{index}]", f"values = {json.dumps(values, ensure_ascii=False)}"]
        lines += ["[[operations]]", f'include-path-regex = "{paths}"']
        lines += [
            f'parameters."path.{name}" = {{dictionary = "{name}{index}", probability = 0.8}}' for name in parameters
        ]
    return "\n".join(lines)


@pytest.fixture(scope="module")
def site():
    with new_server(workers=2) as running:
        store_everything(running)
        (running.folder / "schemathesis.toml").write_text(aimed_at_what_is_stored(running))
        yield running


ERASING = "^delete_|_reset$|_turn$|_resign$"


@pytest.mark.parametrize("choice", ["--exclude-operation-id-regex", "--include-operation-id-regex"])
def test_no_request_gives_a_5xx_or_an_answer_outside_the_schema(site, choice):
    """What erases or ends a game comes last, so that the other operations have something to work on."""
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
    command += [f"{site.url}/api/schema", choice, ERASING, "--checks", ",".join(CHECKS), "--suppress-health-check=all"]
    command += (
        ["--max-examples", LONG_RUN]
        if LONG_RUN
        else ["--max-examples=10", "--seed=1", "--phases=examples,coverage,fuzzing"]
    )
    environment = os.environ | {
        "no_proxy": "*",
        "PYTHONPATH": str(ROOT),
        "SCHEMATHESIS_HOOKS": "tests.hosting.schema_hooks",
        "STORED_MAP": site.call("GET", "/game-manager")[0]["_id"],
    }
    result = subprocess.run(command, cwd=site.folder, env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Traceback" not in site.log


def test_the_schema_is_valid_and_leaves_nothing_undescribed(site):
    site.manage("spectacular", "--validate", "--fail-on-warn")
