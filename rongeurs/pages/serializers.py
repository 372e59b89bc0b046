"""The desk's forms. Each field has the label that the page shows, so that a refusal names it in the same words."""

from django.utils.translation import gettext_lazy as _

from core.api.serializers import ChoiceField, InputSerializer, NameField, WholeField
from rongeurs.rules.actions import ActionCode
from rongeurs.rules.characters import MAX_SALARY, CharacterType
from rongeurs.rules.movies import MovieType
from rongeurs.rules.newcomers import LARGEST_CAST


class CharacterFormSerializer(InputSerializer):
    name = NameField(label=_("Name"))
    type = ChoiceField(CharacterType, label=_("Type"))
    salary = WholeField(1, MAX_SALARY, label=_("Salary"))


class CastFormSerializer(InputSerializer):
    size = WholeField(1, LARGEST_CAST, label=_("How many"))


class ContactFormSerializer(InputSerializer):
    sender = NameField(label=_("Who asks"))
    receiver = NameField(label=_("Who is asked"))


class MovieFormSerializer(InputSerializer):
    title = NameField(slash=True, label=_("Title"))
    type = ChoiceField(MovieType, label=_("Type"))


class ActionFormSerializer(InputSerializer):
    sender = NameField(label=_("Who acts"))
    code = ChoiceField(ActionCode, label=_("Action"))


class HostileActionFormSerializer(ActionFormSerializer):
    target = NameField(label=_("Target"))
