from django import template
from django.template.context import Context
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from resolution.notebook import backlinks, places
from resolution.notebook.models import Page, PagePicture
from resolution.notebook.names import directory_for
from resolution.notebook.pictures import Figure
from resolution.notebook.visibility import VisiblePage
from resolution.posts.reading import is_long
from rpgtools.campaigns.models import Campaign, Seat
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.prose.rendering import as_html

register = template.Library()
register.filter("backlinks_to", backlinks.to)


@register.simple_tag
def section(page: VisiblePage, seat: Seat, text: str, gm_only: bool = False) -> dict[str, object]:
    """A text as `html`, with each picture at its first place, and the `rest` of its own."""
    own = page.gm_figures if gm_only else page.figures
    waiting = {figure.name.lower(): figure for figure in (*page.figures, *own)}

    def embed(key: str) -> str | None:
        if not places.NAME.fullmatch(key):
            return None
        return _drawn(waiting.pop(key)) if key in waiting else ""

    html = mark_safe(as_html(text, directory_for(seat).address_of, embed))
    return {"html": html, "rest": [figure for figure in own if figure.name.lower() in waiting]}


def _drawn(figure: Figure) -> str:
    return render_to_string("resolution/notebook/pieces.html#figure", {"figure": figure}).strip()


@register.simple_tag(takes_context=True)
def suggests(context: Context) -> SafeString:
    """A form's attributes: its text areas suggest names after `[[`."""
    return format_html(
        'data-suggests="{}" data-script="{}" data-style="{}"',
        reverse("link_suggestions", args=[context["request"].seat.campaign.uid]),
        *(static("js/suggestions.js"), static("css/suggestions.css")),
    )


@register.filter
def premise(campaign: Campaign) -> dict[str, object] | None:
    """For anyone who has the invitation, so its title and text alone."""
    rows = Page.objects.filter(campaign=campaign, is_premise=True).values_list("title", "text")
    for title, text in rows:
        return {"title": title, "text": places.without_pictures(text), "is_long": is_long(text)}
    return None


@register.filter
def as_handout(entry: VisibleEntry) -> dict[str, object]:
    """What was logged, with the page and its first picture if the reader can open it now."""
    head, body = entry.parts[0], entry.parts[-1]
    page = None if entry.voided else directory_for(entry).pages.get(head["subject"])
    picture = None
    if page and body["working"]:
        rows = PagePicture.objects.filter(page__uid=page.uid, gm_only=False).order_by("number")
        picture = rows.values_list("picture__uid", flat=True).first()
    return {
        "text": body["typed"],
        "is_long": is_long(body["typed"]),
        "url": page.url if page else "",
        "thumbnail": reverse("thumbnail", args=[picture]) if picture else "",
        "more": body["working"] if page else "",
    }
