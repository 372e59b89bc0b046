"""What the pages about teams need in their templates."""

from django import template
from django.contrib.auth.models import User
from django.http import HttpRequest

from club.selectors.people import TeamCard, describe_teams

register = template.Library()


@register.simple_tag
def teams_of(account: User) -> list[TeamCard]:
    return describe_teams(account_id=account.pk)


@register.filter
def absolute(path: str, request: HttpRequest) -> str:
    return request.build_absolute_uri(path)
