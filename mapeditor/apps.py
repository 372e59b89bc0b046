from django.utils.translation import gettext_lazy as _

from core.accounts.callers import OPERATOR
from core.games import GameConfig
from core.work.tasks import Task


class MapeditorConfig(GameConfig):
    default = True
    name = "mapeditor"
    verbose_name = _("Maps")
    slug = "maps"
    blurb = _("Draw a tile map, see what is wrong and how fair it is, and open it in Tiled.")

    def list_tasks(self) -> list[Task]:
        from mapeditor import selectors, services

        return [Task("The erasing of map", selectors.list_deleted_maps, services.erase_deleted_map)]

    def fill_demo(self) -> str:
        from mapeditor import services

        added = services.add_samples(caller=OPERATOR)
        return f"added {', '.join(stored.name for stored in added)}" if added else "the sample maps are already there"
