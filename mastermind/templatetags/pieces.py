"""Render pegs and pins for the pages and the admin. `pieces.css` draws them, and screen readers get their names."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from mastermind.rules import Color

register = template.Library()

PIN_HTML = '<span class="pin" data-pin="{}"></span>'
COLOR_NAMES = {
    Color.RED: _("red"),
    Color.GREEN: _("green"),
    Color.BLUE: _("blue"),
    Color.YELLOW: _("yellow"),
    Color.PURPLE: _("purple"),
    Color.ORANGE: _("orange"),
    Color.CYAN: _("cyan"),
    Color.PINK: _("pink"),
}


@register.filter
def color_name(color: Color) -> str:
    return str(COLOR_NAMES[color])


@register.filter
def color_names(colors: Sequence[Color]) -> str:
    return ", ".join(map(color_name, colors))


@register.simple_tag
def pins_in_words(black: int, white: int) -> str:
    blacks = ngettext("%(count)s black pin", "%(count)s black pins", black) % {"count": black}
    whites = ngettext("%(count)s white pin", "%(count)s white pins", white) % {"count": white}
    return f"{blacks}, {whites}"


@register.simple_tag(name="pegs")
def render_pegs(colors: Sequence[Color]) -> SafeString:
    spans = format_html_join("", '<span class="peg" data-color="{}"></span>', zip(colors))
    return format_html('<span class="pegs" role="img" aria-label="{}">{}</span>', color_names(colors), spans)


@register.simple_tag(name="pins")
def render_pins(black: int, white: int, holes: int) -> SafeString:
    kinds = ("black" if hole < black else "white" if hole < black + white else "none" for hole in range(holes))
    spans = format_html_join("", PIN_HTML, zip(kinds))
    return format_html('<span class="pins" role="img" aria-label="{}">{}</span>', pins_in_words(black, white), spans)


@register.simple_tag(name="empty_pegs")
def render_empty_pegs(holes: int) -> SafeString:
    return format_html('<span class="pegs">{}</span>', SafeString('<span class="peg"></span>' * holes))


@register.simple_tag(name="empty_pins")
def render_empty_pins(holes: int) -> SafeString:
    return format_html('<span class="pins">{}</span>', format_html_join("", PIN_HTML, [("none",)] * holes))
