"""The options `private` and `team`, for the routes that make something or change whose it is."""

from typing import Any

from rest_framework import serializers

from club.models import Sharing
from club.selectors.sharing import choose_sharing
from core.accounts.callers import Caller
from core.api.serializers import ContractField, FlagField, InputSerializer
from core.plain.phrases import Phrase

# An operation that takes `team` adds these to its `errors`.
SHARING_ERRORS = {400: ["UNKNOWN_TEAM"], 403: ["NOT_OWNER"]}


class TeamField(ContractField, serializers.CharField):
    def __init__(self, **options: Any) -> None:
        options = {"required": False, "help_text": "The slug of the team to share it with.", **options}
        super().__init__(**options)

    def read(self, name: str, value: object) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise self.refusal(Phrase("“{field}” must be a team’s slug.", field=name))
        return str(value)


class SharingSerializer(InputSerializer):
    private = FlagField(required=False, help_text="Keep it for its creator and staff.")
    team = TeamField()


def pop_sharing(caller: Caller, options: dict[str, Any]) -> Sharing:
    """Take `private` and `team` out of a serializer's values, and return what they ask for."""
    return choose_sharing(caller, private=options.pop("private", False), team=options.pop("team", None))


def pop_new_sharing(caller: Caller, options: dict[str, Any]) -> Sharing | None:
    """Act as `pop_sharing` for a change, where a body with neither option changes nothing."""
    return pop_sharing(caller, options) if options.keys() & {"private", "team"} else None
