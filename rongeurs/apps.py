from django.utils.translation import gettext_lazy as _

from core.games import GameConfig, ServeOption
from rongeurs.rules.worlds import Ruleset


class RongeursConfig(GameConfig):
    default = True
    name = "rongeurs"
    verbose_name = _("Rongeurs")
    slug = "rongeurs"
    blurb = _("Run a show business of hamsters, chinchillas and rats, turn after turn.")
    serve_options = (
        ServeOption("ruleset", tuple(map(str, Ruleset)), "the rules that the bare Rongeurs routes play, such as /turn"),
    )

    def fill_demo(self) -> str:
        from rongeurs import demo

        return demo.fill()

    def holds_data(self) -> bool:
        from rongeurs.selectors import worlds

        return worlds.holds_data()
