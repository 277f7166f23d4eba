from django import template
from django.template.context import Context
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from resolution.notebook import backlinks
from resolution.notebook.models import Page, PagePicture
from resolution.notebook.names import directory_for
from resolution.posts.reading import is_long
from rpgtools.campaigns.models import Campaign
from rpgtools.campaigns.visible_entries import VisibleEntry

register = template.Library()
register.filter("backlinks_to", backlinks.to)


@register.simple_tag(takes_context=True)
def suggests(context: Context) -> SafeString:
    """A form's attributes: its text areas suggest names after `[[`."""
    return format_html(
        'data-suggests="/c/{}/notebook/names/" data-script="{}" data-style="{}"',
        context["request"].seat.campaign.uid,
        *(static("js/suggestions.js"), static("css/suggestions.css")),
    )


@register.filter
def premise(campaign: Campaign) -> dict[str, object] | None:
    """For anyone who has the invitation, so its title and text alone."""
    rows = Page.objects.filter(campaign=campaign, is_premise=True).values_list("title", "text")
    for title, text in rows:
        return {"title": title, "text": text, "is_long": is_long(text)}
    return None


@register.filter
def as_handout(entry: VisibleEntry) -> dict[str, object]:
    """What was logged, with the page and its first picture if the reader can open it now."""
    head, body = entry.parts[0], entry.parts[-1]
    page = None if entry.voided else directory_for(entry).pages.get(head["subject"])
    picture = None
    if page and body["working"]:
        rows = PagePicture.objects.filter(page__uid=page.uid, gm_only=False).order_by("pk")
        picture = rows.values_list("picture__uid", flat=True).first()
    return {
        "text": body["typed"],
        "is_long": is_long(body["typed"]),
        "url": page.url if page else "",
        "thumbnail": f"/pictures/{picture}/thumbnail/" if picture else "",
        "more": body["working"] if page else "",
    }
