"""API routes skip part of the middleware, which must change none of their headers."""

import pytest
from django.test import Client

ORIGINALS = {
    "core.http.middleware.CorsMiddleware": "corsheaders.middleware.CorsMiddleware",
    "core.http.middleware.CSPMiddleware": "csp.middleware.CSPMiddleware",
    "core.http.middleware.LocaleMiddleware": "django.middleware.locale.LocaleMiddleware",
    "core.http.middleware.MessageMiddleware": "django.contrib.messages.middleware.MessageMiddleware",
}


@pytest.mark.parametrize("access", ["open", "protected"])
def test_the_api_answers_as_it_would_behind_the_libraries_own_middleware(db, settings, access):
    def ask():
        client = Client()
        return [
            (answer.status_code, dict(answer.headers), answer.content)
            for path in ("/api/games/test", "/games/9", "/api/nothing", "/health/")
            for headers in ({}, {"Origin": "http://localhost:3000", "Accept-Language": "fr"}, {"Host": "other"})
            for answer in (client.get(path, headers=headers), client.options(path, headers=headers))
        ]

    settings.LUDOTHEQUE_ACCESS = access
    ours = ask()
    assert set(ORIGINALS) <= set(settings.MIDDLEWARE)
    settings.MIDDLEWARE = [ORIGINALS.get(name, name) for name in settings.MIDDLEWARE]
    assert ours == ask()
