from django.utils.translation import gettext_lazy as _

from core.games import GameConfig


class MapeditorConfig(GameConfig):
    default = True
    name = "mapeditor"
    verbose_name = _("Maps")
    slug = "maps"
    blurb = _("Draw a tile map, see what is wrong and how fair it is, and open it in Tiled.")
