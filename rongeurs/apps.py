from django.utils.translation import gettext_lazy as _

from core.games import GameConfig


class RongeursConfig(GameConfig):
    default = True
    name = "rongeurs"
    verbose_name = _("Rongeurs")
    slug = "rongeurs"
    blurb = _("Run a show business of hamsters, chinchillas and rats, turn after turn.")
