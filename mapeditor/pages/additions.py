"""The places where other apps add to the gallery and the editor, so that this app need not know them."""

from contextlib import suppress

from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from core.games import get_games

PLACES = ("card", "head", "buttons", "badges", "panels")


def find_additions() -> dict[str, list[str]]:
    """Return, for each place, the templates `<app>/editor/<place>.html` that the installed games have."""
    additions: dict[str, list[str]] = {place: [] for place in PLACES}
    for game in get_games():
        for place, names in additions.items():
            name = f"{game.label}/editor/{place}.html"
            with suppress(TemplateDoesNotExist):
                get_template(name)
                names.append(name)
    return additions
