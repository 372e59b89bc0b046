import pytest

LOCAL = ["http://localhost:3000", "http://127.0.0.1:4200", "https://[::1]:8443", "http://localhost"]
FOREIGN = ["https://elsewhere.example", "null", "http://localhost.elsewhere.example", "http://127.0.0.1.example:80", ""]


@pytest.mark.parametrize("origin", LOCAL)
def test_a_client_on_this_machine_may_write_and_read_the_etag(api, origin):
    answer = api.request("POST", "/api/games", headers={"Origin": origin})
    assert (answer.status_code, answer["Access-Control-Allow-Origin"]) == (201, origin)
    assert "ETag" in answer["Access-Control-Expose-Headers"]


@pytest.mark.parametrize("origin", FOREIGN)
def test_a_foreign_page_may_neither_write_nor_read(api, origin):
    api.refused(403, "ORIGIN_NOT_ALLOWED", "DELETE", "/api/games/test", headers={"Origin": origin})
    answer = api.request("GET", "/api/games/test", headers={"Origin": origin})
    assert (answer.status_code, answer.get("Access-Control-Allow-Origin")) == (200, None)


def test_our_own_pages_may_write(api, settings):
    settings.ALLOWED_HOSTS = ["games.example"]
    api.call(201, "POST", "/api/games", headers={"Host": "games.example", "Origin": "https://games.example"})


def test_a_preflight_needs_no_account_and_allows_the_contracts_headers(api, protected):
    answer = api.request(
        "OPTIONS", "/api/games", headers={"Origin": LOCAL[0], "Access-Control-Request-Method": "PATCH"}
    )
    wanted = {"authorization", "content-type", "idempotency-key", "if-match", "if-none-match", "x-seat-token"}
    assert answer.status_code == 200
    assert wanted <= set(answer["Access-Control-Allow-Headers"].split(", "))


@pytest.mark.parametrize("header", ["Forwarded", "X-Forwarded-For", "X-Forwarded-Prefix"])
def test_a_proxy_cannot_publish_an_open_server_by_accident(api, settings, header):
    assert "LUDOTHEQUE_ACCESS" in api.refused(403, "PROXY_NOT_ALLOWED", "GET", "/api/games", headers={header: "x"})
    settings.LUDOTHEQUE_ACCESS_CHOSEN = True
    api.call(200, "GET", "/api/games", headers={header: "x"})


@pytest.mark.parametrize(
    ("host", "origin", "is_ours"),
    [
        ("games.example:443", "https://games.example", True),
        ("games.example", "https://games.example:443", True),
        ("games.example:80", "http://games.example", True),
        ("games.example:8443", "https://games.example:8443", True),
        ("games.example:8443", "https://games.example", False),
        ("games.example:443", "http://games.example", False),
    ],
)
def test_a_default_port_and_no_port_are_one_origin(api, settings, host, origin, is_ours):
    settings.ALLOWED_HOSTS = ["games.example"]
    headers = {"Host": host, "Origin": origin}
    assert api.request("POST", "/api/games", headers=headers).status_code == (201 if is_ours else 403)
    api.client.get("/", headers=headers)
    form = {"language": "fr", "csrfmiddlewaretoken": api.client.cookies["csrftoken"].value}
    answer = api.client.post("/language/", form, headers=headers, secure=origin.startswith("https"))
    assert answer.status_code == (302 if is_ours else 403)
