from typing import Any

from django.conf import settings
from django.http import HttpRequest

from core.games import get_games


def shell(request: HttpRequest) -> dict[str, Any]:
    """Add what `core/base.html` needs to every template's context."""
    section = request.path_info[1:].partition("/")[0]
    return {
        "all_games": get_games(),
        "current_game": next((game for game in get_games() if game.slug == section), None),
        "protected": settings.LUDOTHEQUE_ACCESS == "protected",
    }
