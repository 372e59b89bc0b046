from collections.abc import Collection
from typing import Any

from django.db import models
from django.db.models import F, OuterRef, Q, Subquery
from django.utils.translation import gettext_lazy as _

from core.deprecation import keep_old_names
from core.plain.values import NAME_LENGTH
from rongeurs.bulk import InArray, load_tuples
from rongeurs.models.labels import TYPE_LABELS, build_choices
from rongeurs.models.worlds import World
from rongeurs.rules import characters as rules
from rongeurs.rules.characters import CharacterType, Rodent


class CharacterQuerySet(models.QuerySet["Character"]):
    def available(self, turn: int) -> "CharacterQuerySet":
        return self.filter(back_on_turn__lte=turn, lawsuit_count=0)

    def load_troupe(self) -> dict[int, Rodent]:
        """Load these characters as the rules take them: by id, in the order of entry."""
        # Unlike a join, the subquery has no slow plan.
        followers = Subquery(HamstagramAccount.objects.filter(pk=OuterRef("pk")).values("followers"))
        return {rodent.id: rodent for rodent in load_tuples(self.annotate(followers=followers), Rodent)}


keep_old_names(CharacterQuerySet, troupe="load_troupe")


class Character(models.Model):
    """A character in play. Ids rise in the order of entry."""

    world = models.ForeignKey(World, models.CASCADE, related_name="characters", verbose_name=_("world"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    # This is the name's `make_sort_key`, which takes too long to compute for a whole large world. Both databases sort
    # bytes alike, whatever their collation.
    sort_key = models.BinaryField(default=b"")
    type = models.CharField(_("type"), max_length=10, choices=build_choices(TYPE_LABELS))
    salary = models.PositiveIntegerField(_("salary"))
    entered_on_turn = models.PositiveIntegerField(_("entered on turn"))
    reputation = models.SmallIntegerField(_("reputation"))
    balance = models.PositiveBigIntegerField(_("balance in cents"))
    agent = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, db_index=False, related_name="actors", verbose_name=_("agent")
    )

    lawyer = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, db_index=False, related_name="clients", verbose_name=_("lawyer")
    )
    back_on_turn = models.PositiveIntegerField(_("out of work until turn"), db_default=0)
    lawsuit_count = models.PositiveSmallIntegerField(_("lawsuits"), db_default=0)
    promoted = models.BooleanField(_("holds a promotion"), db_default=False)
    rumours_received = models.PositiveSmallIntegerField(_("rumours received"), db_default=0)
    spread_rumour = models.BooleanField(_("has spread a rumour"), db_default=False)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        verbose_name = _("character")
        verbose_name_plural = _("characters")
        # Every turn rewrites every row, so the indexes are few and leave out the rows that they would never find.
        indexes = [models.Index(fields=["agent"], condition=Q(agent__isnull=False), name="rongeurs_by_agent")]
        constraints = [
            models.UniqueConstraint(name="rongeurs_name_in_play_once", fields=["name", "world"]),
            models.UniqueConstraint(
                name="rongeurs_one_client_a_lawyer", fields=["lawyer"], condition=Q(lawyer__isnull=False)
            ),
            models.CheckConstraint(name="rongeurs_known_type", condition=Q(type__in=[*map(str, CharacterType)])),
            models.CheckConstraint(name="rongeurs_salary_in_range", condition=Q(salary__range=(1, rules.MAX_SALARY))),
            models.CheckConstraint(
                name="rongeurs_only_actors_have_agents", condition=Q(agent__isnull=True) | Q(type=rules.ACTOR.value)
            ),
            models.CheckConstraint(
                name="rongeurs_lawyer_needs_lawsuit", condition=Q(lawyer__isnull=True) | Q(lawsuit_count__gt=0)
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        # Django would keep this annotation of `selectors.cast.load_characters`, although a turn changes it.
        vars(self).pop("turns_left", None)
        super().refresh_from_db(*args, **kwargs)


class HamstagramAccount(models.Model):
    character = models.OneToOneField(
        Character, models.DO_NOTHING, primary_key=True, related_name="hamstagram", verbose_name=_("character")
    )
    world = models.ForeignKey(
        World, models.CASCADE, db_constraint=False, related_name="accounts", verbose_name=_("world")
    )
    followers = models.PositiveIntegerField(_("followers"))

    class Meta:
        verbose_name = _("Hamstagram account")
        verbose_name_plural = _("Hamstagram accounts")

    def __str__(self) -> str:
        return self.character.name


class ContactQuerySet(models.QuerySet["RattedInContact"]):
    def involving(self, ids: Collection[int]) -> "ContactQuerySet":
        return self.filter(Q(InArray("senior", ids)) | Q(InArray("junior", ids)))


class RattedInContact(models.Model):
    """One row stands for both directions, so that a contact cannot be one-sided. The senior entered the game first."""

    world = models.ForeignKey(
        World, models.CASCADE, db_constraint=False, related_name="contacts", verbose_name=_("world")
    )
    senior = models.ForeignKey(
        Character, models.DO_NOTHING, db_index=False, related_name="+", verbose_name=_("character")
    )
    junior = models.ForeignKey(Character, models.DO_NOTHING, related_name="+", verbose_name=_("contact"))

    objects = ContactQuerySet.as_manager()

    class Meta:
        verbose_name = _("RattedIn contact")
        verbose_name_plural = _("RattedIn contacts")
        constraints = [
            models.UniqueConstraint(name="rongeurs_contact_once", fields=["senior", "junior"]),
            models.CheckConstraint(name="rongeurs_contact_in_order", condition=Q(senior__lt=F("junior"))),
        ]

    def __str__(self) -> str:
        return f"{self.senior} ↔ {self.junior}"
