"""The admin page that every game's tables start from."""

from typing import Any, TypeVar

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import capfirst

from core.db.transactions import write_transaction
from core.i18n import translate
from core.plain import limits
from core.plain.errors import Refusal

_Model = TypeVar("_Model", bound=Model)


class InspectAdmin(admin.ModelAdmin[_Model]):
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

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        """Search with the start of the term only, since SQLite refuses very long patterns and very many of them."""
        return super().get_search_results(request, queryset, search_term[: limits.SEARCH_LENGTH])

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """List only the chosen objects. Django would add their related rows, and a world may have a million."""
        names = [f"{capfirst(self.opts.verbose_name)}: {instance}" for instance in objs]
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
        buttons = [choice for choice in self.get_action_choices(request, []) if choice[0] != "delete_selected"]
        return super().render_change_form(request, context | {"buttons": buttons}, *args, **kwargs)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        try:
            return super().delete_view(request, object_id, extra_context)
        except Refusal as refusal:
            self.message_user(request, translate(refusal.description), messages.ERROR)
            return HttpResponseRedirect("../../")

    def response_action(self, request: HttpRequest, queryset: QuerySet[_Model]) -> Any:
        try:
            response = super().response_action(request, queryset)
        except Refusal as refusal:
            self.message_user(request, translate(refusal.description), messages.ERROR)
            response = HttpResponseRedirect(request.get_full_path())
        back = request.POST.get("back", "")
        if isinstance(response, HttpResponseRedirect) and url_has_allowed_host_and_scheme(back, None):
            return HttpResponseRedirect(back)
        return response
