from collections.abc import Sequence

from django import template

from resolution.history.searching import Search
from resolution.posts.kinds import POST
from resolution.posts.reading import post_of
from rpgtools.campaigns import visible_entries
from rpgtools.campaigns.models import Seat
from rpgtools.campaigns.visible_entries import VisibleEntry

register = template.Library()

LATEST = 8


@register.simple_tag
def shared_past(seat: Seat, subjects: Sequence[str]) -> list[tuple[str, str]]:
    """The latest entries that this seat can read about someone with these ids, each in a line."""
    search = Search(seat)
    search = search.having(*(search.parts(subject=subject) for subject in subjects))
    entries = visible_entries.load(seat, search.ids(LATEST, newest=True))
    standing = (entry for entry in entries if not (entry.voided or entry.kind.silent))
    return [(entry.uid, line) for entry in standing if (line := _line(entry))]


def _line(entry: VisibleEntry) -> str:
    if entry.kind is not POST:
        return entry.gist
    post = post_of(entry)
    return post.text and f"{post.who}{'' if post.emote else ':'} {post.text}"
