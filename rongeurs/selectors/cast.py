"""The cast as the pages list it: searched, sorted, and with the turns that each character has left."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from django.db.models import BigIntegerField, F, Lookup, OrderBy, QuerySet, Value
from django.db.models.functions import Cast, Coalesce, Greatest, Least

from core.db.transactions import read_snapshot
from core.deprecation import keep_old_names
from core.plain.folding import fold_text
from core.plain.values import NAME_LENGTH, is_storable, trim
from rongeurs.models import Character, World
from rongeurs.models.queue import RequestKind
from rongeurs.rules import characters as rules

# With this many turns left, or fewer, a character is near elimination.
NEAR_ELIMINATION_TURNS = 3
SORTS = ("entry", "name", "salary", "reputation", "balance", "followers", "left")


def build_turns_left_expression(world: World) -> Any:
    """Count in SQL the turns left to a character that earns nothing, keeps its agent and meets no action."""
    spare = F("balance") - rules.LEAST_BALANCE
    by_money: Any = spare / rules.UPKEEP
    if world.has_careers:
        expenses, defence = rules.UPKEEP + _build_fee_expression("agent"), _build_fee_expression("lawyer")
        # A lawyer is paid once for each lawsuit: the money runs out either meanwhile or afterwards.
        by_money = Greatest(spare / (expenses + defence), (spare - defence * F("lawsuit_count")) / expenses)
    by_reputation = (F("reputation") - rules.LEAST_REPUTATION) / rules.REPUTATION_LOSS
    by_followers = (F("hamstagram__followers") - rules.LEAST_FOLLOWERS) / rules.FOLLOWER_LOSS
    return Least(by_money, by_reputation, Coalesce(by_followers, by_reputation), output_field=BigIntegerField()) + 1


def _build_fee_expression(payee: str) -> Any:
    return Cast(Coalesce(f"{payee}__salary", Value(0)), BigIntegerField()) * rules.DOLLAR


def sort_ids(
    world: World, characters: QuerySet[Character], sort: str, *, descending: bool = False
) -> QuerySet[Any, int]:
    """Return the characters' ids in order. Sorting only ids spares a large world the joins of `load_characters`."""
    ids = characters.values_list("id", flat=True)
    if sort == "entry":
        return ids.order_by("-id" if descending else "id")
    keys = {"name": [F("sort_key"), F("name")], "followers": [F("hamstagram__followers")]}.get(sort, [F(sort)])
    if sort == "left":
        keys = [build_turns_left_expression(world)]
    return ids.order_by(*(OrderBy(key, descending=descending, nulls_last=True) for key in keys), "id")


def load_characters(world: World, ids: Iterable[int]) -> list[Character]:
    """Load one page of characters in the order given, each with its account, agent, lawyer and `turns_left`."""
    wanted = list(ids)
    rows = Character.objects.select_related("hamstagram", "agent", "lawyer").annotate(
        turns_left=build_turns_left_expression(world)
    )
    by_id = rows.in_bulk(wanted)
    return [by_id[each] for each in wanted]


def filter_near_elimination(world: World, characters: QuerySet[Character]) -> QuerySet[Character]:
    return characters.alias(left=build_turns_left_expression(world)).filter(left__lte=NEAR_ELIMINATION_TURNS)


def list_richest(world: World, most: int) -> list[Character]:
    return load_characters(world, sort_ids(world, world.characters.all(), "balance", descending=True)[:most])


def list_most_famous(world: World, most: int) -> list[Character]:
    return load_characters(world, world.accounts.order_by("-followers", "pk").values_list("pk", flat=True)[:most])


@read_snapshot()
def get_taken_names(world: World) -> set[str]:
    waiting = world.queue.filter(kind=RequestKind.CHARACTER)
    return {*world.characters.values_list("name", flat=True), *waiting.values_list("name", flat=True)}


def search_by_name(characters: QuerySet[Character], text: str) -> QuerySet[Character]:
    """Keep the characters whose name contains `text`, whatever the case and the accents."""
    if not is_storable(text) or len(wanted := unicodedata.normalize("NFC", trim(text))) > NAME_LENGTH:
        return characters.none()
    # The stored key is the folded name but for its numbers, and is much quicker to search than the name.
    pieces = re.split("[0-9]+", fold_text(wanted))
    if longest := max(pieces, key=len):
        characters = characters.filter(_ContainsBytes(F("sort_key"), longest.encode()))
    return characters.filter(name__folded_contains=wanted) if len(pieces) > 1 else characters


class _ContainsBytes(Lookup[bytes]):
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        column, _ = compiler.compile(self.lhs)
        place = f"instr({column}, %s)" if connection.vendor == "sqlite" else f"position(%s IN {column})"
        return f"{place} > 0", [self.rhs]


keep_old_names(
    __name__,
    NEAR="NEAR_ELIMINATION_TURNS",
    turns_left="build_turns_left_expression",
    ranked="sort_ids",
    members="load_characters",
    near_elimination="filter_near_elimination",
    richest="list_richest",
    most_famous="list_most_famous",
    taken_names="get_taken_names",
    matching="search_by_name",
)
