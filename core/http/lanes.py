"""Lanes: a slow view queues for a few threads of its own, so that it holds none of those that answer the rest."""

from collections.abc import Callable
from enum import Enum, auto
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpResponse

from core.quotas.rates import PASSWORDS

_View = TypeVar("_View", bound=Callable[..., Any])

# Under this key of the WSGI environment, the front says which lane a request is in, and a view asks for another.
LANE = "ludotheque.lane"
# The front sets this key when it runs a request again, in another lane or after a wait.
REPEAT = "ludotheque.repeat"


class Lane(Enum):
    MAIN = auto()
    PASSWORDS = auto()
    THINKING = auto()


def in_lane(lane: Lane, *, writes_only: bool = False) -> Callable[[_View], _View]:
    """Decorate a view or a viewset's method. The front starts the request again, so nothing above this may write."""

    def decorate(view: _View) -> _View:
        @wraps(view)
        def run(*args: Any, **kwargs: Any) -> Any:
            request = next(each for each in args if hasattr(each, "META"))
            if request.META.get(LANE) is Lane.MAIN and not (writes_only and request.method in ("GET", "HEAD")):
                request.META[LANE] = lane
                return HttpResponse(status=204)  # The front never sends this.
            return view(*args, **kwargs)

        return cast(_View, run)

    return decorate


def hashes_passwords(view: _View) -> _View:
    """Count a request against its address's passwords, before it can queue for their lane."""
    queued = in_lane(Lane.PASSWORDS, writes_only=True)(view)

    @wraps(view)
    def run(*args: Any, **kwargs: Any) -> Any:
        request = next(each for each in args if hasattr(each, "META"))
        if REPEAT not in request.META:
            PASSWORDS.spend_for_address(request)
        return queued(*args, **kwargs)

    return cast(_View, run)


thinks = in_lane(Lane.THINKING)
