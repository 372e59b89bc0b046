"""Finding teams."""

from club.models import Team
from club.models.keys import hash_key
from club.rules.names import SLUG_LENGTH
from core.accounts.callers import Caller
from core.db import rows
from core.games import get_games
from core.plain.errors import NotFound
from core.plain.folding import make_sort_key
from core.plain.phrases import Phrase
from core.plain.values import is_storable, quote_value, trim


def find_team_by_key(key: str) -> Team | None:
    return rows.find(Team, "key_hash", hash_key(key))


def find_team(slug: str) -> Team | None:
    return rows.find(Team, "slug", trim(slug).lower()) if is_storable(slug) else None


def get_team(slug: str) -> Team:
    if team := find_team(slug):
        return team
    raise NotFound("TEAM_NOT_FOUND", describe_missing_team(slug))


def describe_missing_team(slug: str) -> Phrase:
    return Phrase("There is no team “{slug}”.", slug=quote_value(slug, SLUG_LENGTH))


def list_teams(*, account_id: int | None = None) -> list[Team]:
    """Return every team, or those of one account, in the order of their names."""
    teams = Team.objects.all() if account_id is None else Team.objects.filter(memberships__account_id=account_id)
    return sorted(teams, key=lambda team: (make_sort_key(team.name), team.slug))


def list_rulesets() -> list[str]:
    """Return the rule sets that a team's world may have."""
    options = (option for game in get_games() for option in game.serve_options)
    return [choice for option in options if option.name == "ruleset" for choice in option.choices]


def list_teams_to_share_with(caller: Caller) -> list[Team]:
    if caller.reaches_everything:
        return list_teams()
    return [] if caller.account_id is None else list_teams(account_id=caller.account_id)
