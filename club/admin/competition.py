from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from club.models import Challenge, Player, Score, Tournament, TournamentStatus
from club.selectors.tournaments import build_tournament_view, list_entrants
from club.services import challenges, tournaments
from core.accounts.callers import OPERATOR
from core.admin import InspectAdmin, service_action
from core.db.transactions import read_snapshot


@admin.register(Tournament)
class TournamentAdmin(InspectAdmin[Tournament]):
    list_display = ["name", "game", "status", "games_per_pair", "move_seconds", "owner", "created"]
    fields = ["name", "game", "status", "games_per_pair", "move_seconds", "owner", "created", "standings"]
    list_filter = ["status", "game"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username"]
    ordering = ["-id"]
    actions = ["start"]

    def remove(self, instance: Tournament) -> None:
        tournaments.delete_tournament(caller=OPERATOR, tournament_id=instance.pk, with_results=True)

    @admin.display(description=_("standings"))
    def standings(self, tournament: Tournament) -> str:
        with read_snapshot():
            view = build_tournament_view(tournament, list_entrants(tournament))
        rows = [(each["rank"], each["name"], f"{each['points']:g}", each["played"]) for each in view["standings"]]
        return format_html_join("", "<div>{}. {} · {} / {}</div>", rows) or "-"

    @service_action(
        description=_("Start the tournament"),
        confirm=_("Nobody will be able to enter or leave it any more."),
        applies=lambda tournament: tournament.status == TournamentStatus.OPEN,
    )
    def start(self, request: HttpRequest, tournament: Tournament) -> str:
        tournaments.start_tournament(caller=OPERATOR, tournament_id=tournament.pk)
        return _("The tournament “%(name)s” has started.") % {"name": tournament.name}


@admin.register(Player)
class PlayerAdmin(InspectAdmin[Player]):
    deletable = False
    list_display = ["__str__", "game", "rating", "uncertainty", "games"]
    list_filter = ["game"]
    list_select_related = ["account"]
    search_fields = ["account__username", "bot"]
    ordering = ["game", "-rating"]


@admin.register(Score)
class ScoreAdmin(InspectAdmin[Score]):
    deletable = False
    list_display = ["__str__", "player", "result", "change", "ended"]
    list_filter = ["game", "result"]
    list_select_related = ["player__account"]
    search_fields = ["player__account__username", "player__bot"]
    ordering = ["-id"]


@admin.register(Challenge)
class ChallengeAdmin(InspectAdmin[Challenge]):
    list_display = ["__str__", "challenger", "opponent", "bot", "rated", "status", "created"]
    list_filter = ["status", "game"]
    list_select_related = ["challenger", "opponent"]
    search_fields = ["challenger__username", "opponent__username"]
    ordering = ["-id"]

    def remove(self, instance: Challenge) -> None:
        challenges.delete_challenge(instance)
