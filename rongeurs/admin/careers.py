from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from rongeurs.admin.base import WorldPartAdmin
from rongeurs.admin.links import render_link, render_links
from rongeurs.models import Lawsuit, Movie
from rongeurs.selectors import careers
from rongeurs.selectors.sentences import format_money


@admin.register(Movie)
class MovieAdmin(WorldPartAdmin[Movie]):
    list_display = ["title", "type", "stage", "box_office_amount", "entered_on_turn", "world"]
    list_filter = ["stage", "type", "world"]
    list_select_related = ["world"]
    search_fields = ["title"]
    fields = ["title", "type", "world", "entered_on_turn", "stage", "actors", "credited_names", "box_office_amount"]
    deletable = False  # A movie stays listed forever.

    @admin.display(description=_("box office"), ordering="box_office")
    def box_office_amount(self, movie: Movie) -> str:
        return format_money(movie.box_office) if movie.box_office else self.get_empty_value_display()

    @admin.display(description=_("candidates or cast"))
    def actors(self, movie: Movie) -> str:
        return render_links(careers.list_actors_of_movie(movie))

    @admin.display(description=_("credits"))
    def credited_names(self, movie: Movie) -> str:
        return ", ".join(movie.credits) or self.get_empty_value_display()


@admin.register(Lawsuit)
class LawsuitAdmin(WorldPartAdmin[Lawsuit]):
    list_display = ["character", "action_code", "turn_number", "lawyer", "world"]
    list_filter = ["action_code", "world"]
    list_select_related = ["character__lawyer", "world"]
    search_fields = ["character__name", "character__lawyer__name"]
    fields = ["character", "action_code", "turn_number", "lawyer", "world"]
    deletable = False  # Only a lawyer settles a lawsuit.

    @admin.display(description=_("lawyer"))
    def lawyer(self, lawsuit: Lawsuit) -> str:
        return render_link(lawsuit.character.lawyer) if lawsuit.character.lawyer else self.get_empty_value_display()
