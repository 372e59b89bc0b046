"""How a refusal or a failure is answered: in the API's one error shape, or as a page."""

import logging
import math
import sys
from typing import Any

from axes.handlers.database import AxesDatabaseHandler
from django.conf import settings
from django.core.exceptions import DisallowedHost, TooManyFieldsSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from rest_framework.exceptions import APIException

from core.api.exceptions import convert_api_exception
from core.api.renderers import dump_json
from core.api.routes import is_api_path, is_page_path
from core.i18n import translate
from core.plain import limits
from core.plain.errors import Busy, Forbidden, NotFound, Refusal, TooMany, Unauthenticated
from core.plain.phrases import Phrase
from core.quotas.rates import build_wait_refusal

logger = logging.getLogger("ludotheque.database")


class Failure(Refusal):
    status = 500


def as_refusal(error: BaseException | None) -> Refusal | None:
    if isinstance(error, OperationalError | InterfaceError):
        logger.warning("The database is unavailable: %s", str(error).partition("\n")[0])
        return Busy("BUSY", Phrase("The database is out of reach, full or busy. Try again in a moment."))
    if isinstance(error, APIException):
        return convert_api_exception(error)
    return error if isinstance(error, Refusal) else None


def render_refusal(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    description = translate(refusal.description)
    if wants_json(request):
        body = dump_json({"error": refusal.code, "description": description})
        response = HttpResponse(body, content_type="application/json", status=refusal.status)
    else:
        # Naming the account would read the database, which may be what has failed.
        context: dict[str, Any] = {"status": refusal.status, "code": refusal.code, "description": description}
        context |= {"hide_account": True, "messages": ()}
        response = render(request, "core/error.html", context, status=refusal.status)
    if refusal.status == 401:
        response["WWW-Authenticate"] = "Token"
    if refusal.status == 503:
        response["Retry-After"] = "2"
    if isinstance(refusal, TooMany):
        response["Retry-After"] = str(refusal.retry_seconds)
    return response


def wants_json(request: HttpRequest) -> bool:
    """API routes answer in JSON, and so does a page to its own scripts, which show the sentence beside its cause."""
    accept = request.headers.get("Accept", "")
    if is_api_path(request.path_info) or "HX-Request" in request.headers or accept.startswith("application/json"):
        return True
    return not is_page_path(request.path_info) and "text/html" not in accept


def build_no_session_refusal() -> Refusal:
    return Unauthenticated("AUTHENTICATION_REQUIRED", Phrase("Log in to go on."))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        refusal = Refusal(
            "HOST_NOT_ALLOWED", Phrase("This server does not answer to that name. Add it to LUDOTHEQUE_HOSTS.")
        )
    elif isinstance(exception, TooManyFieldsSent):
        refusal = Refusal("INVALID_OPTION", Phrase("The request has too many parameters."))
    else:
        refusal = Refusal("BAD_REQUEST", Phrase("The request cannot be read."))
    return render_refusal(request, refusal)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render_refusal(request, Forbidden("FORBIDDEN", Phrase("Your account may not do this.")))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render_refusal(
        request, Forbidden("CSRF_FAILED", Phrase("This page is out of date. Reload it and try again."))
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render_refusal(request, NotFound("NOT_FOUND", Phrase("There is nothing at this address.")))


def locked_out(request: HttpRequest, response: Any = None, credentials: Any = None) -> HttpResponse:
    found = AxesDatabaseHandler().get_user_attempts(request, credentials)
    last = max((attempt.attempt_time for attempts in found for attempt in attempts), default=timezone.now())
    seconds = max(1, math.ceil((last + settings.AXES_COOLOFF_TIME - timezone.now()).total_seconds()))
    limit = Phrase("This name is locked out here after {most} failed attempts.", most=limits.FAILED_LOGINS)
    return render_refusal(request, build_wait_refusal("LOCKED_OUT", limit, seconds))


def server_error(request: HttpRequest) -> HttpResponse:
    failure = Failure("SERVER_ERROR", Phrase("Something went wrong on the server. Its log has the details."))
    return render_refusal(request, as_refusal(sys.exception()) or failure)
