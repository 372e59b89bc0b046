"""Admin actions that call a service for each chosen object."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing, nullcontext
from itertools import islice
from typing import Any, cast

from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core.db.transactions import write_transaction
from core.plain.errors import Refusal
from core.plain.phrases import Phrase

_Method = Callable[[Any, HttpRequest, Any], str]
_BATCH = 100


def service_action(
    *,
    description: StrOrPromise,
    confirm: StrOrPromise | None = None,
    applies: Callable[[Any], bool] = lambda instance: True,
    atomic: bool = True,
) -> Callable[[_Method], Callable[..., HttpResponse | None]]:
    """Make an action of `method(self, request, instance)`, which returns a sentence that is shown and logged.

    `confirm` is a question to ask first. An object for which `applies` is false has no button, and is passed over.
    An action is done to all the chosen objects or to none, unless it is too slow to be `atomic`.
    """

    def decorate(method: _Method) -> Callable[..., HttpResponse | None]:
        def run(page: admin.ModelAdmin[Any], request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse | None:
            with closing(cast(Generator[Any, None, None], queryset.order_by("pk").iterator(_BATCH))) as rows:
                chosen = (list_for_confirmation if confirm else list)(filter(applies, rows))
            if not chosen:
                page.message_user(request, _("This action does not apply to what you chose."), messages.WARNING)
                return None
            if confirm and "confirmed" not in request.POST:
                return ask_to_confirm(page, request, title=description, question=confirm, objects=chosen)
            for batch in [chosen] if atomic else [[instance] for instance in chosen]:
                with write_transaction() if atomic else nullcontext():
                    news = [method(page, request, instance) for instance in batch]
                    for instance, sentence in zip(batch, news, strict=True):
                        page.log_change(request, instance, sentence)
                for sentence in news:
                    page.message_user(request, sentence)
            return None

        run.__name__ = method.__name__
        run.applies = applies  # type: ignore[attr-defined]
        return admin.action(description=description)(run)

    return decorate


def list_for_confirmation(rows: Iterable[Any]) -> list[Any]:
    """Refuse a long list before it is loaded. A confirmation has a field for each row, and a form has few fields."""
    most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    listed = list(rows[: most + 1] if isinstance(rows, QuerySet) else islice(rows, most + 1))
    if len(listed) > most:
        raise Refusal("INVALID_OPTION", Phrase("More than {most} rows are selected. Select fewer.", most=most))
    return listed


def read_return_address(request: HttpRequest) -> str:
    """Return the object's page whose button was pressed, or nothing for an action that came from a list."""
    back = request.POST.get("back", "")
    return back if url_has_allowed_host_and_scheme(back, None) else ""


def ask_to_confirm(page: admin.ModelAdmin[Any], request: HttpRequest, **context: Any) -> HttpResponse:
    """Show a `title`, a `question` and the chosen `objects`. Agreeing sends the action again, with `confirmed`."""
    context["objects"] = list_for_confirmation(context.get("objects", ()))
    context |= {"opts": page.opts, "action": request.POST["action"], "back": read_return_address(request)}
    return TemplateResponse(request, "core/admin/confirm_action.html", page.admin_site.each_context(request) | context)
