from django.utils.translation import gettext_lazy as _

from core.games import StoringConfig
from core.work.tasks import Task


class ClubConfig(StoringConfig):
    default = True
    name = "club"
    verbose_name = _("Club")

    def delete_expired(self) -> None:
        from club.services import challenges, erasing, links

        links.delete_expired_links()
        challenges.delete_expired_challenges()
        erasing.finish_erasing()

    def list_tasks(self) -> list[Task]:
        from club.services.erasing import ERASING
        from club.services.tournaments import NEXT_GAMES

        return [NEXT_GAMES, ERASING]

    def note_pulse(self) -> bool:
        from club.services.clocks import store_pulse

        return store_pulse()
