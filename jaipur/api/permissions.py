from club.api.tables import HasTableToken
from jaipur.models import SLUG


class HasSeatToken(HasTableToken):
    game = SLUG
