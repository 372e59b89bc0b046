from collections import Counter

from django.db import connection, models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from core.models import Owned
from core.plain.errors import NotFound
from core.plain.phrases import Phrase
from core.plain.values import quote_value, trim
from rongeurs.models.labels import RULESET_LABELS, choices
from rongeurs.rules.characters import ACTOR, AGENT, LAWYER
from rongeurs.rules.worlds import SLUG, SLUG_LENGTH, Ruleset


def no_world(slug: str) -> NotFound:
    return NotFound("WORLD_NOT_FOUND", Phrase("There is no world “{slug}”.", slug=quote_value(slug, SLUG_LENGTH)))


def slug_to_find(slug: str) -> str:
    if not SLUG.fullmatch(clean := trim(slug)):
        raise no_world(slug)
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
    def named(self, slug: str) -> "World":
        found = list(self.filter(slug=slug_to_find(slug)))
        if not found:
            raise no_world(slug)
        return found[0]

    def locked(self, slug: str) -> "World":
        """For whatever changes the game. On PostgreSQL, requests can still join the queue meanwhile."""
        return self.select_for_update(no_key=True).named(slug)

    def held(self, slug: str) -> "World":
        """A world that cannot be deleted until this transaction ends. This does not wait for a turn."""
        hold = " FOR KEY SHARE" if connection.vendor == "postgresql" else ""
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT id, slug, ruleset FROM rongeurs_world WHERE slug = %s{hold}", [slug_to_find(slug)])
            row = cursor.fetchone()
        if row is None:
            raise no_world(slug)
        return World.from_db(self.db, ("id", "slug", "ruleset"), row)


class World(Owned, Census):
    slug = models.CharField(_("slug"), max_length=SLUG_LENGTH, unique=True)
    ruleset = models.CharField(_("rule set"), max_length=20, choices=choices(RULESET_LABELS))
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
