"""The pages' forms. Each field has the label that the page shows, so that a refusal names it in the same words."""

from django.utils.translation import gettext_lazy as _

from core.api.serializers import ChoiceField, ContractField, NameField, WholeField
from core.pages.serializers import FormSerializer
from core.plain import limits
from core.plain.phrases import Phrase
from core.plain.values import trim
from rongeurs.rules.actions import ActionCode
from rongeurs.rules.characters import MAX_SALARY, CharacterType
from rongeurs.rules.movies import MovieType
from rongeurs.rules.newcomers import LARGEST_CAST
from rongeurs.rules.timers import LONGEST_INTERVAL
from rongeurs.rules.worlds import Ruleset


class WorldNameField(ContractField):
    """Any text that is not blank, since a slug is made from it."""

    def read(self, name: str, value: object) -> str:
        if isinstance(value, str) and (text := trim(value)):
            return text
        raise self.refusal(Phrase("“{field}” cannot be blank.", field=name))


class WorldFormSerializer(FormSerializer):
    slug = WorldNameField(source="name", label=_("Name of the world"))
    ruleset = ChoiceField(Ruleset, required=False, label=_("Rules"))
    seed = WholeField(-limits.BIGGEST_INTEGER - 1, required=False, label=_("Seed (optional)"))


class TimerFormSerializer(FormSerializer):
    seconds = WholeField(1, LONGEST_INTERVAL, required=False, label=_("Time between turns"))


class CharacterFormSerializer(FormSerializer):
    name = NameField(label=_("Name"))
    type = ChoiceField(CharacterType, label=_("Type"))
    salary = WholeField(1, MAX_SALARY, label=_("Salary"))


class CastFormSerializer(FormSerializer):
    size = WholeField(1, LARGEST_CAST, label=_("How many"))


class ContactFormSerializer(FormSerializer):
    sender = NameField(label=_("Who asks"))
    receiver = NameField(label=_("Who is asked"))


class MovieFormSerializer(FormSerializer):
    title = NameField(slash=True, label=_("Title"))
    type = ChoiceField(MovieType, label=_("Type"))


class ActionFormSerializer(FormSerializer):
    sender = NameField(label=_("Who acts"))
    code = ChoiceField(ActionCode, label=_("Action"))


class HostileActionFormSerializer(ActionFormSerializer):
    target = NameField(label=_("Target"))
