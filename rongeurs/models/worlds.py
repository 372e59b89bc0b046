from collections import Counter

from django.db import connection, models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from core.deprecation import keep_old_names
from core.models import Owned
from core.plain.errors import NotFound
from core.plain.phrases import Phrase
from core.plain.values import quote_value, trim
from rongeurs.models.labels import RULESET_LABELS, build_choices
from rongeurs.rules.characters import ACTOR, AGENT, LAWYER
from rongeurs.rules.worlds import CAREER_WORLD, SLUG, SLUG_LENGTH, Ruleset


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
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT id, slug, ruleset FROM rongeurs_world WHERE slug = %s{lock}", [clean_slug(slug)])
            row = cursor.fetchone()
        if row is None:
            raise build_world_not_found(slug)
        return World.from_db(self.db, ("id", "slug", "ruleset"), row)


keep_old_names(WorldQuerySet, named="get_by_slug", locked="lock_for_update", held="lock_against_deletion")


class World(Owned, Census):
    slug = models.CharField(_("slug"), max_length=SLUG_LENGTH, unique=True)
    ruleset = models.CharField(_("rule set"), max_length=20, choices=build_choices(RULESET_LABELS))
    seed = models.BigIntegerField(_("seed"))
    turn_number = models.PositiveIntegerField(_("turn"), default=0)

    objects = WorldQuerySet.as_manager()

    class Meta:
        verbose_name = _("world")
        verbose_name_plural = _("worlds")
        constraints = [
            models.CheckConstraint(name="rongeurs_known_ruleset", condition=Q(ruleset__in=[*map(str, Ruleset)])),
        ]

    def __str__(self) -> str:
        return self.slug

    @property
    def has_careers(self) -> bool:
        return self.ruleset == Ruleset.CAREER

    def require_careers(self) -> None:
        if not self.has_careers:
            phrase = Phrase("The world “{slug}” plays the classic rules, without movies or lawsuits.", slug=self.slug)
            raise NotFound("NOT_IN_RULESET", phrase)

    def save_progress(self) -> None:
        self.save(update_fields=["turn_number", "hamsters", "chinchillas", "rats"])


keep_old_names(__name__, no_world="build_world_not_found", slug_to_find="clean_slug")
