"""The manual is true: its examples run, its links lead somewhere, and the tests that it names exist."""

import json
import os
import re
import subprocess

import pytest

from tests.answers import narrowed
from tests.servers import ROOT, new_server

PAGES = {
    str(path.relative_to(ROOT)): path.read_text() for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


def examples(text):
    """Each `$ curl` line of a console block, with the answer shown under it."""
    blocks = "".join(re.findall(r"^```console\n(.*?)^```", text, re.MULTILINE | re.DOTALL))
    steps = [step.partition("\n") for step in re.split(r"^\$ ", blocks, flags=re.MULTILINE)]
    return [(command, shown.strip()) for command, _, shown in steps if command.startswith("curl")]


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if examples(text)])
def test_the_examples_give_the_answers_shown(page, tmp_path):
    with new_server() as site:
        for command, shown in examples(PAGES[page]):
            line = command.replace("http://127.0.0.1:8080", site.url)
            environment = os.environ | {"no_proxy": "*"}
            printed = subprocess.check_output(["bash", "-c", line], cwd=tmp_path, env=environment, text=True)
            if shown and printed:
                assert narrowed(json.loads(printed), like=json.loads(shown)) == json.loads(shown), command
            else:
                assert printed == shown, command


def anchors(text):
    titles = re.findall(r"^#+ (.+)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES)
def test_the_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target.read_text()), f"{file}#{anchor}"


def test_the_tests_that_hold_the_promises_exist():
    sources = "".join(f"def {path.stem}(\n{path.read_text()}" for path in ROOT.glob("tests/**/test_*.py"))
    named = set(re.findall(r"\btest_\w+", "".join(PAGES.values())))
    assert named
    assert {name for name in named if f"def {name}(" not in sources} == set()
