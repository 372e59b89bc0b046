from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.accounts.callers import OPERATOR
from core.admin import InspectAdmin
from core.admin.actions import service_action
from skirmish.models.playtests import Playtest
from skirmish.selectors.playtests import build_playtest_view
from skirmish.services import playtests


@admin.register(Playtest)
class PlaytestAdmin(InspectAdmin[Playtest]):
    list_display = ["id", "size", "status", "played", "games", "owner", "modified"]
    list_filter = ["status", "modified"]
    list_select_related = ["owner"]
    search_fields = ["key__iexact", "owner__username"]
    ordering = ["-id"]
    actions = ["stop"]
    fields = ["key", "size", "status", "played", "games", "seed", "win_rates", "owner", "created", "modified"]

    def remove(self, instance: Playtest) -> None:
        playtests.delete_playtest(caller=OPERATOR, key=instance.key)

    @service_action(description=_("Stop the playtest"), applies=lambda playtest: playtest.is_running)
    def stop(self, request: HttpRequest, playtest: Playtest) -> str:
        playtests.stop_playtest(caller=OPERATOR, key=playtest.key)
        return gettext("Playtest %(number)s has stopped.") % {"number": playtest.pk}

    @admin.display(description=_("size"))
    def size(self, playtest: Playtest) -> str:
        side = len(playtest.drawing["rows"])
        return f"{side}×{side}"

    @admin.display(description=_("win rates"))
    def win_rates(self, playtest: Playtest) -> str:
        sentence = gettext("Start %(number)s: %(winRate).0f%%, from %(low).0f%% to %(high).0f%%")
        lines = [
            [sentence % {"number": number, **{name: 100 * rate[name] for name in ("winRate", "low", "high")}}]
            for number, rate in enumerate(build_playtest_view(playtest)["report"]["starts"], 1)
        ]
        return format_html_join("", "<div>{}</div>", lines)
