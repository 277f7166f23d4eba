"""Which pages, scenes and posts link to something. A link's name is stored, never its target."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from resolution.notebook.models import Mention, Page
from resolution.notebook.names import Target, directory_for
from resolution.notebook.visibility import glimpse
from resolution.posts.reading import post_of
from resolution.preparing.models import PreparedScene
from rpgtools.campaigns import visible_entries
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.prose import links
from rpgtools.text import by_name

MOST_NAMES = 500  # that are noted for one text
MOST_PATHS = 10_000  # different links with folders that are followed back
POSTS = 10


@dataclass(frozen=True)
class Backlinks:
    pages: list[Target]
    scenes: list[PreparedScene]  # only for GMs
    posts: list[tuple[VisibleEntry, str, str]]  # the latest, each with its speaker and its start

    def __bool__(self) -> bool:
        return bool(self.pages or self.scenes or self.posts)


def to(seat: Seat, uid: str) -> Backlinks:
    """From what this seat may read, to the page or person that they know by this id."""
    directory = directory_for(seat)
    every = Mention.objects.filter(campaign=seat.campaign_id)
    paths = every.filter(Q(key__contains="/") | Q(key__endswith=".md")).values_list(
        "key", flat=True
    )
    mentions = every.filter(key__in=directory.keys_of(uid, paths.distinct()[:MOST_PATHS]))
    if not seat.is_gm:
        mentions = mentions.filter(gm_only=False)
    linking = set(mentions.exclude(page=None).values_list("page__uid", flat=True)) - {uid}
    pages = [page for page in directory.pages.values() if page.uid in linking]
    logged = mentions.exclude(entry=None).values("entry")
    entries = Entry.objects.visible_to(seat).filter(pk__in=logged, voided=False).order_by("-pk")
    posts = [(entry, post_of(entry)) for entry in visible_entries.load(seat, entries[:POSTS])]
    scenes = seat.campaign.prepared_scenes.filter(pk__in=mentions.values("prepared"))
    return Backlinks(
        sorted(pages, key=lambda page: by_name(page.name)),
        list(scenes.only("uid", "title", "campaign")) if seat.is_gm else [],
        [(entry, post.who, glimpse(post.text)) for entry, post in posts],
    )


def note_page(page: Page, *, gm_only: bool) -> None:
    text = page.gm_text if gm_only else page.text
    _note(text, campaign_id=page.campaign_id, page=page, gm_only=gm_only)


def on_scene_saved(instance: PreparedScene, **_: Any) -> None:
    text = f"{instance.text}\n\n{instance.notes}"
    _note(text, campaign_id=instance.campaign_id, prepared=instance, gm_only=True)


def _note(text: str, **source: Any) -> None:
    rows, keys = Mention.objects.filter(**source), _keys(text)
    if set(rows.values_list("key", flat=True)) != set(keys):
        rows.delete()
        Mention.objects.bulk_create(Mention(key=key, **source) for key in keys)


def note_entry(post: Entry, text: str) -> None:
    Mention.objects.bulk_create(
        Mention(campaign_id=post.campaign_id, entry=post, key=key) for key in _keys(text)
    )


def note_change(post: Entry, text: str) -> None:
    post.mentions.all().delete()
    note_entry(post, text)


def _keys(text: str) -> list[str]:
    return list(dict.fromkeys(link.key for link in links.within(text) if link.key))[:MOST_NAMES]
