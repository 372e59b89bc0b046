from rest_framework.serializers import ListField

from club.api.fields import build_move_seconds_field, build_private_field, build_seed_field
from core.api.serializers import ChoiceField, FlagField, InputSerializer, NameField, WholeField
from jaipur.bots import Level
from jaipur.rules import GOODS, HAND_LIMIT, MARKET_SIZE, ROUNDS, Card


class JaipurNewGameSerializer(InputSerializer):
    name = NameField()
    opponent = ChoiceField(Level, required=False, help_text="The level of a bot to play against.")
    botSeat = WholeField(0, 1, source="bot_seat", required=False, help_text="Default: 1. Seat 0 begins.")
    private = build_private_field()
    rounds = WholeField(ROUNDS[0], ROUNDS[-1], required=False, help_text="1, or 3 for the first to two. Default: 1.")
    seed = build_seed_field("Fixes the deals. Refused with `private`.")
    moveSeconds = build_move_seconds_field("The time for each move: whoever passes it loses. Default: no clock.")
    hints = FlagField(required=False, help_text="Whether `hint` answers. Default: true.")


# The rules read the bodies of moves, after they have checked the turn. These serializers only document them.


class JaipurTakeGoodSerializer(InputSerializer):
    good = ChoiceField(GOODS)


class JaipurExchangeSerializer(InputSerializer):
    take = ListField(child=ChoiceField(GOODS), min_length=2, max_length=MARKET_SIZE)
    give = ListField(child=ChoiceField(Card), min_length=2, max_length=MARKET_SIZE)


class JaipurSellSerializer(InputSerializer):
    good = ChoiceField(GOODS)
    count = WholeField(1, HAND_LIMIT)
