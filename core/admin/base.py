"""The admin page that every game's tables start from."""

from contextlib import nullcontext
from typing import Any, TypeVar

from django.contrib import messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from core.admin.actions import list_for_confirmation, read_return_address
from core.admin.lists import NaturalListAdmin
from core.db.transactions import write_transaction
from core.i18n import translate
from core.models import StoredAnswer
from core.plain.digests import digest
from core.plain.errors import Conflict, Refusal

_Model = TypeVar("_Model", bound=Model)


class InspectAdmin(NaturalListAdmin[_Model]):
    """Staff see everything and edit nothing: state changes through `actions` and `remove`, which call services.

    Each action is also a button on an object's page. A refusal from a service is shown as a message.
    """

    change_form_template = "core/admin/change_form.html"
    show_full_result_count = False
    list_per_page = 50
    deletable = True

    def remove(self, instance: _Model) -> None:
        """Delete one object through its service."""
        raise NotImplementedError

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: _Model | None = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: _Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: _Model | None = None) -> bool:
        return self.deletable and self.has_module_permission(request)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """List only the chosen objects. Django would add their related rows, and a world may have a million."""
        names = [f"{capfirst(self.opts.verbose_name)}: {instance}" for instance in list_for_confirmation(objs)]
        return names, {str(self.opts.verbose_name_plural): len(names)}, set(), []

    def delete_model(self, request: HttpRequest, obj: _Model) -> None:
        self.remove(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[_Model]) -> None:
        with write_transaction():
            for instance in queryset:
                self.remove(instance)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        actions: dict[str, Any] = self.get_actions(request)
        buttons = [
            (name, label)
            for name, label in self.get_action_choices(request, [])
            if name != "delete_selected" and getattr(actions[name][0], "applies", bool)(context["original"])
        ]
        return super().render_change_form(request, context | {"buttons": buttons}, *args, **kwargs)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        try:
            return super().delete_view(request, object_id, extra_context)
        except Refusal as refusal:
            self.message_user(request, translate(refusal.description), messages.ERROR)
            return HttpResponseRedirect("../../")

    def response_action(self, request: HttpRequest, queryset: QuerySet[_Model]) -> Any:
        try:
            # Django logs a deletion before it tries it, so a refusal must take the log entries back too.
            with write_transaction() if request.POST.get("action") == "delete_selected" else nullcontext():
                _require_first_sending(request)
                response = super().response_action(request, queryset)
        except Refusal as refusal:
            self.message_user(request, translate(refusal.description), messages.ERROR)
            response = HttpResponseRedirect(request.get_full_path())
        back = read_return_address(request)
        return HttpResponseRedirect(back) if back and isinstance(response, HttpResponseRedirect) else response


def _require_first_sending(request: HttpRequest) -> None:
    """Refuse a form that the browser sends again, as it does when an answer was lost and the page is reloaded.

    Only the key is stored, before the action, since an action may be slow and its answer may hold a secret.
    """
    if sent := request.POST.get("idempotency_key"):
        with write_transaction():
            is_new = StoredAnswer.objects.get_or_create(key=digest(request.user.pk, "admin", sent))[1]
        if not is_new:
            raise Conflict("ALREADY_SENT", _("This action was already sent once, so it was not repeated."))
