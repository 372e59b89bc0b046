"""The manual's systemd unit, nginx configuration and PgBouncer configuration, given to those programs."""

import re
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.hosting.wire import begin_waiting, wait_until_held
from tests.mastermind.pegs import pegs
from tests.postgres import find_programs, throwaway_postgres
from tests.servers import ROOT, find_program, free_port, new_server, wait_for


def read_recipe(language, changes):
    """Return the manual's one block in this language, with this machine's paths and ports."""
    (text,) = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs/hosting.md").read_text(), re.M | re.S)
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def require_program(name):
    return find_program(name) or pytest.skip(f"needs {name}")


@contextmanager
def listening(command, port, **options):
    def is_ready():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, **options) as process:
        try:
            wait_for(is_ready)
            yield
        finally:
            process.terminate()


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "ludotheque.service"
    unit.write_text(read_recipe("systemd", {"/opt/ludotheque/bin/ludotheque": sys.executable}))
    result = subprocess.run([require_program("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    # A misspelt key is only a warning, and the machine's other units may have some too.
    assert (result.returncode, [line for line in result.stderr.splitlines() if "ludotheque" in line]) == (0, [])


def write_nginx_configuration(folder, site, plain_port, tls_port):
    certify = "req -x509 -newkey ed25519 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=games.example"
    subprocess.run([require_program("openssl"), *certify.split()], cwd=folder, capture_output=True, check=True)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    changes = {
        "http {": "http {" + "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds),
        "/run/": f"{folder}/",
        "/var/log/nginx/": f"{folder}/",
        "/etc/letsencrypt/live/games.example": folder,
        "http://127.0.0.1:8080": site.url,
        "listen 80;": f"listen 127.0.0.1:{plain_port};",
        "listen [::]:80;": f"listen unix:{folder}/plain;",  # Not every machine has IPv6.
        "listen 443 ": f"listen 127.0.0.1:{tls_port} ",
        "listen [::]:443 ": f"listen unix:{folder}/tls ",
    }
    (folder / "nginx.conf").write_text(read_recipe("nginx", changes))
    return [require_program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]


def test_nginx_takes_its_configuration_and_carries_a_login_and_a_write_over_tls(tmp_path):
    settings = dict(line.split("=") for line in read_recipe("properties", {}).splitlines())
    del settings["LUDOTHEQUE_DATA_DIR"]
    plain_port, port = free_port(), free_port()
    with new_server(**settings) as site:
        nginx = write_nginx_configuration(tmp_path, site, plain_port, port)
        subprocess.run([*nginx, "-t"], check=True)
        trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        trust.check_hostname = False
        name = {"Host": f"games.example:{port}", "Origin": f"https://games.example:{port}"}
        with (
            listening([*nginx, "-g", "daemon off; master_process off;"], port),
            httpx.Client(base_url=f"https://127.0.0.1:{port}", headers=name, verify=trust, trust_env=False) as browser,
        ):
            browser.timeout = 90
            assert browser.get(f"http://127.0.0.1:{plain_port}/x").headers["Location"] == "https://games.example/x"
            token = browser.get("/login/").cookies["csrftoken"]
            form = {"username": "admin", "password": site.admin_password, "csrfmiddlewaretoken": token}
            assert browser.post("/login/", data=form).status_code == 302
            game = browser.post("/api/games", json={"id": "g"}, headers={"X-CSRFToken": browser.cookies["csrftoken"]})
            held = browser.get("/api/games/g", headers={"If-None-Match": game.headers["ETag"], "Prefer": "wait=1"})
            assert (held.status_code, held.headers["Preference-Applied"]) == (304, "wait=1")


@pytest.fixture
def pooled():
    """Give the addresses of an empty database: through PgBouncer, and direct."""
    pgbouncer = require_program("pgbouncer")
    if not find_programs():
        pytest.skip("needs PostgreSQL")
    with throwaway_postgres() as postgres:
        folder, port = Path(postgres.folder), free_port()
        changes = {
            "5432": postgres.port,
            "6432": port,
            "/etc/pgbouncer": folder,
            "dbname=ludotheque": "dbname=postgres",
        }
        (folder / "pgbouncer.ini").write_text(read_recipe("ini", changes) + f"unix_socket_dir = {folder}\n")
        (folder / "userlist.txt").write_text('"postgres" "secret"\n')
        with listening([pgbouncer, "--quiet", folder / "pgbouncer.ini"], port, user=postgres.user):
            yield f"postgres://postgres:secret@127.0.0.1:{port}/ludotheque", postgres.url


def test_session_pooling_keeps_the_lock_timeout_and_wakes_reads_and_bots(pooled):
    through, direct = pooled
    with new_server(start=False, DATABASE_URL=through) as site:
        site.start()
        site.call("POST", "/api/games", {"id": "g", "code": pegs("rgby")})
        reader = begin_waiting(site, "/api/games/g")
        wait_until_held(site, "/api/games/g")
        assert not reader.is_answered
        # This trigger notes the timeout that is in force in the session that serves the request.
        with psycopg.connect(direct, autocommit=True) as database:
            database.execute(
                "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS "
                "$$ BEGIN NEW.title = current_setting('lock_timeout'); RETURN NEW; END $$;"
                "CREATE TRIGGER note BEFORE UPDATE ON mastermind_game FOR EACH ROW EXECUTE FUNCTION note()"
            )
        site.call("POST", "/api/games/g/guess", {"guess": pegs("rrrr")})
        reader.socket.settimeout(30)
        assert reader.read().data["title"] == "30s"

        seat = f"/games/{site.call('POST', '/games', {'name': 'x', 'opponent': 'easy'})['id']}/players/0"
        site.call("POST", f"{seat}/take-camels")
        wait_for(lambda: site.call("GET", seat)["currentPlayerIndex"] == 0)

        site.environment["DATABASE_URL"] = f"{direct}?options=-clock_timeout%3D10s"
        show = "from django.db import connection; print(connection.cursor().execute('SHOW lock_timeout').fetchone()[0])"
        assert site.manage("shell", "--no-imports", "-c", show).stdout == "10s\n"
        assert "Traceback" not in site.log
