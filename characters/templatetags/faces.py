from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.monograms import monogram

register = template.Library()


@register.simple_tag
def face(name: str, look: str = "") -> SafeString:
    """Goes beside the name that the reader knows. `look` is "small", "large" or nothing."""
    mark = monogram(str(name))
    return format_html(
        '<span class="face c{} {}" data-letter="{}" aria-hidden="true"></span>',
        *(mark.colour, look, mark.letter),
    )
