"""Libraries' middleware, less the work that only pages need. An API route gets the same headers as it would with it."""

from functools import cached_property
from typing import Any

from corsheaders import middleware as cors
from csp import middleware as csp
from csp.utils import build_policy
from django.contrib.messages import middleware as messages
from django.http import HttpRequest
from django.middleware import locale
from django.utils import translation
from django.utils.cache import patch_vary_headers

from core.api.routes import has_api_prefix


class CorsMiddleware(cors.CorsMiddleware):
    def __call__(self, request: HttpRequest) -> Any:
        if "HTTP_ORIGIN" in request.META or request.method == "OPTIONS":
            return super().__call__(request)
        response: Any = self.get_response(request)
        patch_vary_headers(response, ["origin"])
        return response


class CSPMiddleware(csp.CSPMiddleware):
    """The policy is built once, for all the answers that have used neither a nonce nor a decorator of django-csp."""

    @cached_property
    def _policy(self) -> str:
        return str(build_policy())

    def __call__(self, request: HttpRequest) -> Any:
        is_page = not has_api_prefix(request.path_info)
        if is_page:
            self.process_request(request)
        response: Any = self.get_response(request)
        if is_page and any(name.startswith("_csp_") for name in (*vars(request), *vars(response))):
            return self.process_response(request, response)
        response.headers.setdefault("Content-Security-Policy", self._policy)
        return response


class LocaleMiddleware(locale.LocaleMiddleware):
    """Only a page may have a language in its path."""

    def __call__(self, request: HttpRequest) -> Any:
        if not has_api_prefix(request.path_info):
            return super().__call__(request)
        language = request.LANGUAGE_CODE = translation.get_language_from_request(request)
        translation.activate(language)
        response: Any = self.get_response(request)
        patch_vary_headers(response, ["Accept-Language"])
        response.headers.setdefault("Content-Language", language)
        return response


class MessageMiddleware(messages.MessageMiddleware):
    def __call__(self, request: HttpRequest) -> Any:
        return self.get_response(request) if has_api_prefix(request.path_info) else super().__call__(request)
