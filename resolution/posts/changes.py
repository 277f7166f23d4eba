"""Editing and retracting a post.

Each appends an entry, in which the new text is for the author and the GMs alone. Everyone else
reads it from a mark on the post's head, so only the latest text ever reaches them.
"""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from resolution.models import OpenNote
from resolution.notebook import backlinks
from resolution.posts.kinds import EDIT, POST, RETRACTION
from resolution.posts.reading import EDITED, RETRACTED
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import GM_ONLY
from rpgtools.campaigns.models import Entry, Part, Reach, Seat
from rpgtools.campaigns.words import Words, revised_words, searchable
from rpgtools.refusal import Refusal
from rpgtools.text import isolated

CHANGES = (EDIT.key, RETRACTION.key)


def own_posts(seat: Seat) -> QuerySet[Entry]:
    """Those that the seat may change. A message of release 0.1.0 is not among them."""
    posts = Entry.objects.visible_to(seat).filter(kind=POST.key, author=seat)
    return posts.filter(parts__data__has_key="markdown").distinct()


def edit(act: Act, post: Entry, text: str) -> None:
    _check(act, post)
    if post.voided:
        raise Refusal("The GM has voided this post, so it can't be edited.")
    if post.followers.filter(kind=EDIT.key).count() >= limits.EDITS:
        raise Refusal(f"A post can be edited {limits.EDITS} times at most. Write a new one.")
    news = Words(text=f"{isolated(act.seat.name)} edits a post.")
    act.follow(post, EDIT, news, Words(text=text, markdown=True, reach=Reach.SEAT, seat=act.seat))
    _supersede(post)
    backlinks.note_change(post, text)
    if OpenNote.objects.filter(entry=post).exists():
        act.stale(GM_ONLY)


def retract(act: Act, post: Entry) -> None:
    _check(act, post)
    act.follow(post, RETRACTION, Words(text=f"{isolated(act.seat.name)} retracts a post."))
    _supersede(post)
    backlinks.note_change(post, "")
    if OpenNote.objects.filter(entry=post).delete()[0]:
        act.stale(GM_ONLY)


def _check(act: Act, post: Entry) -> None:
    if not own_posts(act.seat).filter(pk=post.pk).exists():
        raise Refusal("Only its author can change a post.")
    if post.followers.filter(kind=RETRACTION.key).exists():
        raise Refusal("This post has been retracted.")


def _supersede(post: Entry) -> None:
    post.parts.filter(data__has_key="markdown").update(reach=Reach.SEAT, seat=post.author_id)
    mark([post.pk])


def mark(posts: Iterable[int], model: type[Part] = Part) -> None:
    """Work out what these changed posts now say. An import does too, since marks stay behind."""
    for post in posts:
        changes = model.objects.filter(entry__target=post, entry__kind__in=CHANGES)
        latest = changes.order_by("entry_id", "pk").values_list("entry__kind", "data").last()
        if latest is None:
            continue
        kind, data = latest
        revised: dict[str, Any] = {"change": RETRACTED}
        if kind == EDIT.key:
            revised = {"change": EDITED, "text": data.get("text", ""), "markdown": True}
        for head in model.objects.filter(entry=post, data__has_key="voice"):
            head.revised, head.folded = revised, searchable(revised_words(head.data, revised))
            head.save(update_fields=["revised", "folded"])
