"""The package, installed in a clean environment outside the checkout. It downloads, so only CI runs it unasked."""

import csv
import json
import re
import subprocess
import sys

import pytest

from core.games import get_games
from tests.hosting.everything import a_map
from tests.servers import ROOT, new_server, wait_for

pytestmark = pytest.mark.install


def run(*command, folder):
    subprocess.run(command, cwd=folder, check=True)


@pytest.fixture(scope="module", params=["wheel", "git"])
def site(request, tmp_path_factory):
    """The installed command serves the demo, and leaves the due work to another process."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--outdir", folder, ROOT, folder=folder)  # This goes by way of the sdist.
        (package,) = folder.glob("*.whl")
    else:
        package = f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "venv", "environment", folder=folder)
    run(folder / "environment/bin/pip", "install", "--quiet", package, folder=folder)
    with new_server(start=False, program=[folder / "environment/bin/ludotheque"]) as installed:
        installed.environment.pop("PYTHONPATH", None)
        installed.manage("demo")
        installed.start("--no-work")
        yield installed


def test_it_serves_pages_static_files_and_french(site):
    for path in ["/", "/api/docs", "/admin/login/", *(f"/{game.slug}/" for game in get_games())]:
        english, french = (site.request("GET", path, headers={"Accept-Language": code}) for code in ("en", "fr"))
        assert (english.status_code, french.status_code) == (200, 200), path
        for file in re.findall(r'"(/static/[^"]+\.\w+)"', french.text):
            assert site.request("GET", file).status_code == 200, file
    assert "ce soir" in site.request("GET", "/", headers={"Accept-Language": "fr"}).text
    game = site.call("POST", "/games", {"name": "the bots have their weights"})["id"]
    assert "action" in site.call("GET", f"/games/{game}/players/0/hint")


def test_it_works_in_a_process_of_its_own(site):
    game = f"/games/{site.call('POST', '/games', {'name': 'a bot answers', 'opponent': 'hard'})['id']}"
    site.call("POST", f"{game}/players/0/take-camels")
    playtest = f"/api/playtests/{site.call('POST', '/api/playtests', a_map('Field') | {'games': 2})['id']}"
    assert len(site.call("GET", f"{game}/history")) == 1
    with site.run_work():
        wait_for(lambda: len(site.call("GET", f"{game}/history")) == 2)
        wait_for(lambda: site.call("GET", playtest)["status"] == "finished")


def test_it_grades_a_class_and_writes_its_reports(site):
    (site.folder / "class.csv").write_text(f"name,url\nAda,{site.url}\n")
    site.manage("grade", "mastermind", "--roster", "class.csv", "--out", "results")
    with (site.folder / "results/grades.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert row["status"] == "graded"
    assert float(row["score"]) == float(row["outOf"]) > 0
    assert any("Ada" in report.read_text() for report in site.folder.glob("results/**/*.html"))


def test_it_playtests_a_map(site):
    (site.folder / "map.json").write_text(json.dumps(a_map("Field")))
    report = json.loads(site.manage("playtest_map", "map.json", "--games", 10, "--json").stdout)
    assert (report["games"], len(report["starts"])) == (10, 2)
