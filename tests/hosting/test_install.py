"""The package, installed in a clean environment outside the checkout. It downloads, so only CI runs it unasked."""

import re
import subprocess
import sys

import pytest

from core.games import get_games
from tests.servers import ROOT, new_server

pytestmark = pytest.mark.install


def run(*command, folder):
    subprocess.run(command, cwd=folder, check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_serves_pages_static_files_and_french(source, tmp_path):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT, folder=tmp_path)  # by way of the sdist
        (package,) = tmp_path.glob("*.whl")
    else:
        package = f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "venv", "environment", folder=tmp_path)
    run(tmp_path / "environment/bin/pip", "install", "--quiet", package, folder=tmp_path)
    with new_server(start=False, program=[tmp_path / "environment/bin/ludotheque"]) as site:
        site.environment.pop("PYTHONPATH", None)
        site.manage("demo")
        site.start()
        for path in ["/", "/api/docs", "/admin/login/", *(f"/{game.slug}/" for game in get_games())]:
            english, french = (site.request("GET", path, headers={"Accept-Language": code}) for code in ("en", "fr"))
            assert (english.status_code, french.status_code) == (200, 200), path
            for file in re.findall(r'"(/static/[^"]+\.\w+)"', french.text):
                assert site.request("GET", file).status_code == 200, file
        assert "ce soir" in site.request("GET", "/", headers={"Accept-Language": "fr"}).text
        game = site.call("POST", "/games", {"name": "the bots have their weights"})["id"]
        assert "action" in site.call("GET", f"/games/{game}/players/0/hint")
