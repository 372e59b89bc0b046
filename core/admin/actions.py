"""Admin actions that call a service for each chosen object."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core.db.transactions import write_transaction

_Method = Callable[[Any, HttpRequest, Any], str]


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
            chosen = [instance for instance in queryset.order_by("pk") if applies(instance)]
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


def read_return_address(request: HttpRequest) -> str:
    """Return the object's page whose button was pressed, or nothing for an action that came from a list."""
    back = request.POST.get("back", "")
    return back if url_has_allowed_host_and_scheme(back, None) else ""


def ask_to_confirm(page: admin.ModelAdmin[Any], request: HttpRequest, **context: Any) -> HttpResponse:
    """Show a `title`, a `question` and the chosen `objects`. Agreeing sends the action again, with `confirmed`."""
    context |= {"opts": page.opts, "action": request.POST["action"], "back": read_return_address(request)}
    return TemplateResponse(request, "core/admin/confirm_action.html", page.admin_site.each_context(request) | context)
