from club.api.tables import HasTableToken
from core.api.permissions import HasAccess
from core.api.views import ApiViewSet
from skirmish.models import SLUG


class HasSeatToken(HasTableToken):
    game = SLUG


class SkirmishViewSet(ApiViewSet):
    permission_classes = [HasAccess | HasSeatToken]
