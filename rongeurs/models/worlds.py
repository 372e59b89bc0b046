from collections import Counter

from django.db import connection, models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from club.models import Shared, Sharing
from core.db import rows
from core.deprecation import keep_old_names
from core.models import Versioned
from core.plain.errors import Conflict, NotFound
from core.plain.phrases import Phrase
from core.plain.values import quote_value, trim
from rongeurs.models.labels import RULESET_LABELS, build_choices
from rongeurs.rules.characters import ACTOR, AGENT, LAWYER
from rongeurs.rules.timers import EMPTY_TURNS_BEFORE_REST
from rongeurs.rules.worlds import CAREER_WORLD, DEFAULT_WORLD, SLUG, SLUG_LENGTH, Ruleset

# The bare routes may address these worlds, which therefore are never restricted.
COMMUNAL_WORLDS = (DEFAULT_WORLD, CAREER_WORLD)


def build_world_not_found(slug: str) -> NotFound:
    return NotFound("WORLD_NOT_FOUND", Phrase("There is no world “{slug}”.", slug=quote_value(slug, SLUG_LENGTH)))


def clean_slug(slug: str) -> str:
    if not SLUG.fullmatch(clean := trim(slug)) and clean != CAREER_WORLD:
        raise build_world_not_found(slug)
    return clean


class Census(models.Model):
    """How many characters of each type are in play."""

    hamsters = models.PositiveIntegerField(_("hamsters"), default=0)
    chinchillas = models.PositiveIntegerField(_("chinchillas"), default=0)
    rats = models.PositiveIntegerField(_("rats"), default=0)

    class Meta:
        abstract = True

    @property
    def population(self) -> int:
        return self.hamsters + self.chinchillas + self.rats

    @property
    def census(self) -> Counter[str]:
        return Counter({ACTOR: self.hamsters, AGENT: self.chinchillas, LAWYER: self.rats})

    @census.setter
    def census(self, counts: Counter[str]) -> None:
        self.hamsters, self.chinchillas, self.rats = counts[ACTOR], counts[AGENT], counts[LAWYER]


class WorldQuerySet(models.QuerySet["World"]):
    def get_by_slug(self, slug: str) -> "World":
        worlds = list(self.filter(slug=clean_slug(slug)))
        if not worlds:
            raise build_world_not_found(slug)
        return worlds[0]

    def lock_for_update(self, slug: str) -> "World":
        """Return the world, locked against other changes. On PostgreSQL, requests can still join its queue."""
        return self.select_for_update(no_key=True).get_by_slug(slug)

    def lock_against_deletion(self, slug: str) -> "World":
        """Return the world, which cannot be deleted until this transaction ends. This lock does not wait for a turn."""
        lock = " FOR KEY SHARE" if connection.vendor == "postgresql" else ""
        return self.load_by_slug(f"SELECT * FROM rongeurs_world WHERE slug = %s{lock}", slug)

    def load_by_slug(self, statement: str, slug: str) -> "World":
        """Return the world that a statement finds, whose one parameter is the slug."""
        worlds: list[World] = list(self.raw(statement, [clean_slug(slug)]).iterator())
        if not worlds:
            raise build_world_not_found(slug)
        return worlds[0]


keep_old_names(WorldQuerySet, named="get_by_slug", locked="lock_for_update", held="lock_against_deletion")


_BaseWorldManager = models.Manager.from_queryset(WorldQuerySet)


class WorldManager(_BaseWorldManager["World"]):
    """Nearly every route starts with one of these, and the ORM would take longer to build it than to run it."""

    def get_queryset(self) -> WorldQuerySet:
        return WorldQuerySet(self.model, using=self._db).filter(deleted=None)

    def get_by_slug(self, slug: str) -> "World":
        if (world := rows.find(World, "slug", clean_slug(slug))) is None:
            raise build_world_not_found(slug)
        return world

    def lock_for_update(self, slug: str) -> "World":
        lock = " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
        return self.load_by_slug(f"SELECT * FROM rongeurs_world WHERE slug = %s{lock}", slug)

    def load_by_slug(self, statement: str, slug: str) -> "World":
        return WorldQuerySet(self.model).load_by_slug(statement, slug)


class World(Shared, Versioned, Census):
    """Queueing must not wait for a turn, so it leaves the version alone. `WorldStatus.etag` covers the queue too."""

    slug = models.CharField(_("slug"), max_length=SLUG_LENGTH, unique=True)
    ruleset = models.CharField(_("rule set"), max_length=20, choices=build_choices(RULESET_LABELS))
    seed = models.BigIntegerField(_("seed"))
    turn_number = models.PositiveIntegerField(_("turn"), default=0)
    event_count = models.PositiveBigIntegerField(default=0, db_default=0, editable=False)
    every_seconds = models.PositiveIntegerField(_("seconds between turns"), null=True, blank=True)
    next_turn_at = models.DateTimeField(_("next timed turn"), null=True, blank=True)
    # This many timed turns in a row have had nobody in play and nothing to report.
    empty_turns = models.PositiveIntegerField(default=0)
    # A large world that is deleted keeps a hidden row until `work` has erased its other rows.
    deleted = models.DateTimeField(null=True, editable=False)

    objects = WorldManager()

    class Meta:
        verbose_name = _("world")
        verbose_name_plural = _("worlds")
        indexes = [
            models.Index(fields=["next_turn_at"], condition=Q(next_turn_at__isnull=False), name="rongeurs_turn_due"),
            models.Index(fields=["deleted"], condition=Q(deleted__isnull=False), name="rongeurs_deleted_worlds"),
        ]
        constraints = [
            models.CheckConstraint(
                name="rongeurs_timer_has_due_time",
                condition=Q(every_seconds__isnull=True, next_turn_at__isnull=True)
                | Q(every_seconds__isnull=False, every_seconds__gte=1, next_turn_at__isnull=False),
            ),
            models.CheckConstraint(name="rongeurs_known_ruleset", condition=Q(ruleset__in=[*map(str, Ruleset)])),
        ]

    def __str__(self) -> str:
        return self.slug

    @property
    def has_careers(self) -> bool:
        return self.ruleset == Ruleset.CAREER

    @property
    def is_deserted(self) -> bool:
        """Tell whether the timer has played to an empty stage for so long that it rests until something is queued."""
        return self.empty_turns >= EMPTY_TURNS_BEFORE_REST and not self.population

    @property
    def is_communal(self) -> bool:
        return self.slug in COMMUNAL_WORLDS

    def check_sharing(self, sharing: Sharing) -> None:
        if sharing.restricted and self.is_communal:
            raise Conflict("DEFAULT_WORLD", Phrase("The world “{slug}” is always everyone’s.", slug=self.slug))

    def require_careers(self) -> None:
        if not self.has_careers:
            phrase = Phrase("The world “{slug}” plays the classic rules, without movies or lawsuits.", slug=self.slug)
            raise NotFound("NOT_IN_RULESET", phrase)

    def save_progress(self, *other_fields: str) -> None:
        self.save_changes("turn_number", "event_count", "hamsters", "chinchillas", "rats", *other_fields)


keep_old_names(__name__, no_world="build_world_not_found", slug_to_find="clean_slug")
