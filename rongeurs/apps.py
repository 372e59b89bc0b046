from django.utils.translation import gettext_lazy as _

from core.games import GameConfig


class RongeursConfig(GameConfig):
    default = True
    name = "rongeurs"
    verbose_name = _("Rongeurs")
    slug = "rongeurs"
    blurb = _("Run a show business of hamsters, chinchillas and rats, turn after turn.")

    def fill_demo(self) -> str:
        from rongeurs import demo

        return demo.fill()

    def holds_data(self) -> bool:
        from rongeurs.selectors import worlds

        return worlds.holds_data()
