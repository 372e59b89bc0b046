"""Pegs and pins, drawn by `pieces.css` and named for screen readers. The pages and the admin share them."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from mastermind.rules import Color

register = template.Library()

PIN = '<span class="pin" data-pin="{}"></span>'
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


@register.simple_tag
def pegs(colors: Sequence[Color]) -> SafeString:
    drawn = format_html_join("", '<span class="peg" data-color="{}"></span>', zip(colors))
    return format_html('<span class="pegs" role="img" aria-label="{}">{}</span>', color_names(colors), drawn)


@register.simple_tag
def pins(black: int, white: int, holes: int) -> SafeString:
    kinds = ("black" if hole < black else "white" if hole < black + white else "none" for hole in range(holes))
    drawn = format_html_join("", PIN, zip(kinds))
    return format_html('<span class="pins" role="img" aria-label="{}">{}</span>', pins_in_words(black, white), drawn)


@register.simple_tag
def empty_pegs(holes: int) -> SafeString:
    return format_html('<span class="pegs">{}</span>', SafeString('<span class="peg"></span>' * holes))


@register.simple_tag
def empty_pins(holes: int) -> SafeString:
    return format_html('<span class="pins">{}</span>', format_html_join("", PIN, [("none",)] * holes))
