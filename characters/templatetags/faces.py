from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters import portraits
from characters.monograms import monogram

register = template.Library()
register.filter("portrait", portraits.on_entry)


@register.simple_tag
def face(name: str, look: str = "", portrait: str = "") -> SafeString:
    """Goes beside the name that the reader knows. `look` is "small", "large" or nothing.

    The portrait is a character's `portrait`, or `entry|portrait`. Without one, it is a monogram.
    """
    if portrait:
        loading = "eager" if look == "large" else "lazy"
        image = '<img class="face {}" src="{}" alt="" loading="{}">'
        return format_html(image, look, portrait, loading)
    mark = monogram(str(name))
    return format_html(
        '<span class="face c{} {}" data-letter="{}" aria-hidden="true"></span>',
        *(mark.colour, look, mark.letter),
    )
