from collections import defaultdict
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.db.transactions import write_transaction
from rongeurs.admin.base import LongListAdmin, WorldPartAdmin
from rongeurs.admin.links import render_link, render_links
from rongeurs.models import Character, HamstagramAccount, RattedInContact
from rongeurs.rules.characters import ON_HAMSTAGRAM, ON_RATTEDIN, to_dollars
from rongeurs.selectors import careers, characters
from rongeurs.selectors.sentences import format_money, format_number
from rongeurs.services import removal

_CAREER_FIELDS = [
    "out_of_work",
    "promoted",
    "movie_links",
    "lawsuit_links",
    "lawyer",
    "client_links",
    "rumours_received",
    "spread_rumour",
]


@admin.register(Character)
class CharacterAdmin(LongListAdmin[Character]):
    list_display = [
        "name",
        "type",
        "world",
        "reputation",
        "bank_balance",
        "followers",
        "salary_amount",
        "represented_by",
    ]
    list_filter = ["type", "world"]
    list_select_related = ["world", "hamstagram", "agent"]
    search_fields = ["name"]

    def get_fieldsets(self, request: HttpRequest, obj: Character | None = None) -> Any:
        sections: list[Any] = [
            (None, ["name", "type", "world", "entered_on_turn", "reputation", "bank_balance", "salary_amount"])
        ]
        if obj and obj.type in ON_HAMSTAGRAM:
            sections.append(("Hamstagram", ["followers", "agent", "represents"]))
        if obj and obj.type in ON_RATTEDIN:
            sections.append(("RattedIn", ["status", "contacts"]))
        if obj and obj.world.has_careers:
            sections.append((_("Career"), _CAREER_FIELDS))
        return [(title, {"fields": fields}) for title, fields in sections]

    def remove(self, instance: Character) -> None:
        removal.delete_characters(slug=instance.world.slug, ids=[instance.pk])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Character]) -> None:
        ids_by_slug = defaultdict(list)
        for slug, key in queryset.values_list("world__slug", "id"):
            ids_by_slug[slug].append(key)
        with write_transaction():
            for slug in sorted(ids_by_slug):
                removal.delete_characters(slug=slug, ids=ids_by_slug[slug])

    @admin.display(description=_("bank balance"), ordering="balance")
    def bank_balance(self, character: Character) -> str:
        return format_money(to_dollars(character.balance))

    @admin.display(description=_("salary"), ordering="salary")
    def salary_amount(self, character: Character) -> str:
        return format_money(character.salary)

    @admin.display(description=_("followers"), ordering="hamstagram__followers")
    def followers(self, character: Character) -> str | None:
        return format_number(character.hamstagram.followers) if character.type in ON_HAMSTAGRAM else None

    @admin.display(description=_("agent"), ordering="agent__name")
    def represented_by(self, character: Character) -> str | None:
        return render_link(character.agent) if character.agent else None

    @admin.display(description=_("represents"))
    def represents(self, character: Character) -> str:
        return render_links(characters.list_actors(character))

    @admin.display(description=_("status"))
    def status(self, character: Character) -> str:
        return characters.get_status(character)

    @admin.display(description=_("contacts"))
    def contacts(self, character: Character) -> str:
        return render_links(characters.list_contacts(character))

    @admin.display(description=_("out of work until turn"))
    def out_of_work(self, character: Character) -> int | str:
        idle = character.back_on_turn > character.world.turn_number
        return character.back_on_turn if idle else self.get_empty_value_display()

    @admin.display(description=_("movies"))
    def movie_links(self, character: Character) -> str:
        return render_links(careers.list_movies_of_actor(character))

    @admin.display(description=_("lawsuits"))
    def lawsuit_links(self, character: Character) -> str:
        return render_links(character.lawsuits.order_by("id"))

    @admin.display(description=_("client"))
    def client_links(self, character: Character) -> str:
        return render_links(character.clients.all())


@admin.register(HamstagramAccount)
class HamstagramAccountAdmin(WorldPartAdmin[HamstagramAccount]):
    list_display = ["character", "world", "followers", "represented_by"]
    list_filter = ["character__type", "world"]
    list_select_related = ["world", "character__agent"]
    search_fields = ["character__name"]
    fields = ["character", "world", "followers", "represented_by", "represents"]
    deletable = False  # An account is deleted with its character.

    @admin.display(description=_("agent"))
    def represented_by(self, account: HamstagramAccount) -> str:
        return render_link(account.character.agent) if account.character.agent else self.get_empty_value_display()

    @admin.display(description=_("represents"))
    def represents(self, account: HamstagramAccount) -> str:
        return render_links(characters.list_actors(account.character))


@admin.register(RattedInContact)
class RattedInContactAdmin(LongListAdmin[RattedInContact]):
    list_display = ["senior", "junior", "world"]
    list_filter = ["world"]
    list_select_related = ["senior", "junior", "world"]
    search_fields = ["senior__name", "junior__name"]
    fields = ["senior", "junior", "world"]

    def remove(self, instance: RattedInContact) -> None:
        removal.delete_contact(contact=instance)
