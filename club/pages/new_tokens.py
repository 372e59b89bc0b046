"""The token of a seat that a browser is about to take.

The answer that carries a seat's cookie may be lost, and the server stores no token. So a token is derived from the
request: sending that request again gives the same token, and nobody else can send it.
"""

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from club.models import seat_tokens
from core.accounts.access import get_caller
from core.http.stored_answers import read_key


def derive_host_token(request: HttpRequest, game: str) -> str:
    """Tie the token to the account or the browser too, since a client may send a key that others can guess."""
    # The account comes first because logging in again, between two tries, changes the browser's secret.
    return _derive_token(
        f"{game}.host", read_key(request), get_caller(request).account_id or _get_browser_secret(request)
    )


def derive_guest_token(request: HttpRequest, game: str, invitation: str) -> str:
    """Leave out the key, which a reload forgets, and the account, which the invitation's sender may share."""
    return _derive_token(f"{game}.guest", invitation, _get_browser_secret(request))


def _get_browser_secret(request: HttpRequest) -> str | None:
    return request.META.get("CSRF_COOKIE")


def _derive_token(role: str, *parts: object) -> str:
    if not all(parts):
        return seat_tokens.generate_token()
    return salted_hmac(role, repr(parts), algorithm="sha256").hexdigest()[: seat_tokens.LENGTH]
