from django.utils.translation import gettext_lazy as _

from core.games import StoringConfig


class ClubConfig(StoringConfig):
    default = True
    name = "club"
    verbose_name = _("Club")

    def delete_expired(self) -> None:
        from club.services import links

        links.delete_expired_links()
