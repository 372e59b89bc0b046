"""The manual is true: its examples run, its links lead somewhere, and the tests that it names exist."""

import json
import os
import re
import subprocess
from types import ModuleType

import pytest
from django.contrib import admin
from django.urls import include, path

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


def test_the_route_and_the_page_of_the_architecture_work_as_written(api, api_of, admin_client, settings, tmp_path):
    def join_blocks(language):
        return "".join(re.findall(rf"^```{language}\n(.*?)^```", PAGES["docs/architecture.md"], re.M | re.S))

    example, urls = ModuleType("example"), ModuleType("urls")
    exec(join_blocks("python"), vars(example))
    urls.urlpatterns = [path("", include(example)), path("", include("core.urls")), path("admin/", admin.site.urls)]
    (tmp_path / "mastermind").mkdir()
    (tmp_path / "mastermind/codes.html").write_text(join_blocks("html"))
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"DIRS": [tmp_path]}]
    settings.ROOT_URLCONF, settings.LUDOTHEQUE_ACCESS = urls, "protected"

    api.refused(401, "AUTHENTICATION_REQUIRED", "POST", "/api/codes")
    ada = api_of("ada")
    assert ada.call(200, "POST", "/api/codes/", {"pegs": "4"}) == {"codes": 1296}
    ada.refused(400, "TOO_MANY_PEGS", "POST", "/api/codes", {"pegs": 7})
    ada.refused(400, "INVALID_OPTION", "POST", "/api/codes", {"pegs": 1, "colors": "banana"})
    assert 'hx-post="/mastermind/codes/count/"' in admin_client.get("/mastermind/codes/").text
    assert admin_client.post("/mastermind/codes/count/", {"pegs": 2}).text == "36"
    assert "“Pegs” must be" in admin_client.post("/mastermind/codes/count/").text
