from typing import Any

from django.db import models
from django.db.models import Q
from django.db.models.fields.related_descriptors import ReverseManyToOneDescriptor
from django.utils.translation import gettext_lazy as _

from core.plain.values import NAME_LENGTH
from rongeurs.models.characters import Character
from rongeurs.models.labels import ACTION_LABELS, MOVIE_TYPE_LABELS, STAGE_LABELS, build_choices
from rongeurs.models.worlds import World
from rongeurs.rules.actions import HOSTILE
from rongeurs.rules.movies import MovieType, Stage


class Movie(models.Model):
    world = models.ForeignKey(World, models.CASCADE, related_name="movies", verbose_name=_("world"))
    title = models.CharField(_("title"), max_length=NAME_LENGTH)
    type = models.CharField(_("type"), max_length=1, choices=build_choices(MOVIE_TYPE_LABELS))
    entered_on_turn = models.PositiveIntegerField(_("entered on turn"))
    stage = models.CharField(_("stage"), max_length=10, choices=build_choices(STAGE_LABELS), default=Stage.NEW.value)
    box_office = models.PositiveBigIntegerField(_("box office"), default=0)
    # These are the names of the actors who finished filming. They outlive the roles, which an elimination deletes.
    credits = models.JSONField(_("credits"), default=list)

    class Meta:
        verbose_name = _("movie")
        verbose_name_plural = _("movies")
        constraints = [
            models.UniqueConstraint(name="rongeurs_title_once", fields=["title", "world"]),
            models.CheckConstraint(
                name="rongeurs_known_movie",
                condition=Q(type__in=[*map(str, MovieType)], stage__in=[*map(str, Stage)]),
            ),
        ]

    def __str__(self) -> str:
        return self.title


class Role(models.Model):
    """A candidate while the movie holds auditions, and a member of its cast from then on.

    Movies are cast oldest first, so those of a world that hold auditions all have the same candidates. Where that would
    take many rows, only the oldest has them. `Movie.roles` and `selectors.careers` read either form.
    """

    movie = models.ForeignKey(Movie, models.DO_NOTHING, related_name="roles", verbose_name=_("movie"))
    actor = models.ForeignKey(
        Character, models.DO_NOTHING, db_index=False, related_name="roles", verbose_name=_("actor")
    )

    class Meta:
        verbose_name = _("role")
        verbose_name_plural = _("roles")
        constraints = [models.UniqueConstraint(name="rongeurs_role_once", fields=["actor", "movie"])]

    def __str__(self) -> str:
        return f"{self.actor} · {self.movie}"


class _SharedRoles(ReverseManyToOneDescriptor):  # type: ignore[type-arg]
    """A movie whose audition has no rows of its own gives those of the oldest."""

    def __get__(self, instance: Any, cls: Any = None) -> Any:
        if instance is not None and instance.stage == Stage.AUDITIONS and not super().__get__(instance).exists():
            auditions = Movie.objects.filter(world=instance.world_id, stage=Stage.AUDITIONS)
            instance = auditions.order_by("id").first() or instance
        return super().__get__(instance, cls)


Movie.roles = _SharedRoles(Movie.roles.rel)


class Lawsuit(models.Model):
    """An unsettled lawsuit. Ids rise in filing order."""

    world = models.ForeignKey(World, models.CASCADE, related_name="lawsuits", verbose_name=_("world"))
    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="lawsuits", verbose_name=_("character"))
    turn_number = models.PositiveIntegerField(_("filed on turn"))
    action_code = models.CharField(
        _("action"), max_length=2, choices=build_choices({code: ACTION_LABELS[code] for code in HOSTILE})
    )

    class Meta:
        verbose_name = _("lawsuit")
        verbose_name_plural = _("lawsuits")
        constraints = [
            models.CheckConstraint(name="rongeurs_known_offence", condition=Q(action_code__in=[*map(str, HOSTILE)])),
        ]

    def __str__(self) -> str:
        return f"{self.character} · {self.get_action_code_display()}"
