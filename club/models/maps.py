"""The map that a challenge or a tournament is played on, in a game that has maps."""

from typing import NotRequired, TypedDict

from django.db import models


class NamedMap(TypedDict):
    id: str
    name: str


class MapChoice(TypedDict):
    """`map` is absent unless one was chosen."""

    map: NotRequired[NamedMap]


class OnMap(models.Model):
    # This is what `TableGameConfig.copy_map` gave, so editing or deleting the map changes no game that is to come.
    map_copy = models.JSONField(null=True, blank=True, editable=False)

    class Meta:
        abstract = True

    @property
    def map_name(self) -> str:
        return str(self.map_copy["name"]) if self.map_copy else ""

    @property
    def named_map(self) -> NamedMap | None:
        return NamedMap(id=self.map_copy["id"], name=self.map_name) if self.map_copy else None
