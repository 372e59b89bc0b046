import math

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from club.models import Shared
from core.db.stored_texts import StoredTextField
from core.deprecation import keep_old_names
from core.models import Versioned
from core.plain import limits
from core.plain.errors import NotFound
from core.plain.folding import fold_text
from core.plain.phrases import Phrase
from core.plain.values import NAME_LENGTH, quote_value, read_name
from mapeditor import rules
from mapeditor.rules import GameMap, Mode
from mapeditor.submissions import KEY_LENGTH, read_key

MODE_LABELS = {Mode.CLASSIC: _("Classic"), Mode.CTF: _("Capture the flag")}


class Drawing(models.Model):
    """The fields that a save writes, both to the map and to its new revision."""

    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    description = models.TextField(_("description"))
    mode = models.CharField(_("mode"), max_length=20)
    size = models.PositiveSmallIntegerField(_("size"), choices=[(size, f"{size}×{size}") for size in rules.SIZES])
    balance = models.FloatField(_("balance"))
    saved = models.DateTimeField(_("saved"), default=timezone.now)
    layout = models.JSONField(_("layout"))
    picture = StoredTextField(_("picture"), blank=True, help_text=_("The client’s own picture, as a data URL."))

    class Meta:
        abstract = True

    @property
    def game_map(self) -> GameMap:
        return rules.unpack(self.layout, name=self.name, description=self.description, mode=self.mode)

    @property
    def mode_label(self) -> str:
        return str(MODE_LABELS[Mode.CTF if self.mode.upper() == Mode.CTF else Mode.CLASSIC])

    @property
    def balance_percent(self) -> int:
        """The percentage is rounded down, so that only an even map shows 100."""
        return math.floor(self.balance * 100 + 1e-9)

    @property
    def stamp(self) -> str:
        """The stamp identifies this save in its preview's address, so that a browser may cache the picture for good."""
        return f"{round(self.saved.timestamp() * 1e6):x}"


class MapQuerySet(models.QuerySet["Map"]):
    def get_by_name(self, name: str) -> "Map":
        clean = read_name(name)
        matches = list(self.filter(name=clean)) if clean else []
        if not matches:
            raise NotFound("MAP_NOT_FOUND", Phrase("There is no map “{name}”.", name=quote_value(name, NAME_LENGTH)))
        return matches[0]

    def get_by_key(self, key: str) -> "Map":
        clean = read_key(key)
        matches = list(self.filter(key=clean)) if clean else []
        if not matches:
            raise NotFound("MAP_NOT_FOUND", Phrase("There is no map with the id “{key}”.", key=quote_value(key)))
        return matches[0]

    def played_as(self, mode: Mode) -> "MapQuerySet":
        """Filter by mode. A mode is stored as it was spelled, and classic has several names."""
        ctf = Q(mode__iexact=Mode.CTF)
        return self.filter(ctf if mode is Mode.CTF else ~ctf)

    def matching(self, words: str) -> "MapQuerySet":
        """Keep the maps whose name or description contains every word."""
        # The search is cut short, because SQLite limits both the depth of a condition and the length of a pattern.
        return self.filter(
            *(Q(search_text__contains=word) for word in fold_text(words[: limits.SEARCH_LENGTH]).split()[:20])
        )


keep_old_names(MapQuerySet, named="get_by_name", keyed="get_by_key")


_BaseMapManager = models.Manager.from_queryset(MapQuerySet)


class MapManager(_BaseMapManager["Map"]):
    def get_queryset(self) -> MapQuerySet:
        return MapQuerySet(self.model, using=self._db).filter(deleted=None)


class Map(Drawing, Shared, Versioned):
    key = models.CharField(_("id"), max_length=KEY_LENGTH, unique=True)
    visible = models.BooleanField(_("visible"), default=False)
    revision = models.PositiveIntegerField(_("revision"), default=1)
    search_text = models.TextField(editable=False)
    # This is the weight of the revisions that were saved under a quota.
    stored_bytes = models.PositiveBigIntegerField(default=0, db_default=0, editable=False)
    # A deleted map with many revisions keeps a hidden row until `work` has erased them.
    deleted = models.DateTimeField(null=True, editable=False)

    objects = MapManager()

    class Meta:
        verbose_name = _("map")
        verbose_name_plural = _("maps")
        indexes = [
            models.Index(fields=["saved"], name="mapeditor_by_save"),
            models.Index(fields=["owner", "deleted", "stored_bytes"], name="mapeditor_weight_by_owner"),
            models.Index(fields=["picture"], name="mapeditor_map_by_picture"),
            models.Index(fields=["deleted"], condition=Q(deleted__isnull=False), name="mapeditor_deleted_maps"),
        ]
        constraints = [
            models.UniqueConstraint(name="mapeditor_one_map_a_name", fields=["name"]),
            models.CheckConstraint(name="mapeditor_map_is_named", condition=~Q(name="")),
            models.CheckConstraint(name="mapeditor_known_size", condition=Q(size__in=rules.SIZES)),
            models.CheckConstraint(name="mapeditor_balance_is_a_share", condition=Q(balance__range=(0, 1))),
        ]

    def __str__(self) -> str:
        return self.name

    def get_revision(self, number: int) -> "Revision":
        matches = list(self.revisions.filter(number=number))
        if not matches:
            phrase = Phrase("“{name}” has no revision {number}.", name=self.name, number=quote_value(number))
            raise NotFound("REVISION_NOT_FOUND", phrase)
        return matches[0]


keep_old_names(Map, numbered="get_revision")


class Revision(Drawing):
    map = models.ForeignKey(Map, models.CASCADE, related_name="revisions", db_index=False, verbose_name=_("map"))
    number = models.PositiveIntegerField(_("number"))
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("author")
    )

    class Meta:
        verbose_name = _("revision")
        verbose_name_plural = _("revisions")
        indexes = [models.Index(fields=["picture"], name="mapeditor_revision_by_picture")]
        constraints = [models.UniqueConstraint(name="mapeditor_one_revision_a_number", fields=["map", "number"])]

    def __str__(self) -> str:
        return f"{self.name} ({self.number})"
