"""Everything that changes a page. Nothing here is logged: see `handouts` for what is.

Each takes a page that the act's seat can read, and that was read within the act.
"""

from django.utils import timezone

from resolution.notebook import backlinks, names, pictures, places, versions
from resolution.notebook.models import Page, PagePicture, PageReader, PageVersion, searchable
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, Audience, only
from rpgtools.campaigns.models import Picture, Seat
from rpgtools.campaigns.pictures import store
from rpgtools.refusal import Refusal
from rpgtools.text import is_blank, isolated

SIZES = {
    "title": ("title holds", limits.LINE),
    "tags": ("tags hold", limits.PAGE_TAGS),
    "text": ("text holds", limits.PAGE),
    "gm_text": ("GM-only section holds", limits.PAGE),
}


def create(act: Act, title: str, text: str = "", *, gm_text: str = "", tags: str = "") -> Page:
    """A GM's page starts as the GMs' alone, and a player's as theirs and the GMs'."""
    owner = None if act.seat.is_gm else act.seat
    words = {"title": title, "text": text, "gm_text": gm_text, "tags": tags}
    _check_words(act.seat, {name: said for name, said in words.items() if said or name == "title"})
    most = limits.PAGES_OF_PLAYER if owner else limits.PAGES
    if act.campaign.pages.filter(owner=owner).count() >= most:
        whose = "A player keeps" if owner else "The GMs keep"
        raise Refusal(
            f"{whose} {most:,} pages at most, counting deleted ones. Delete some for good first."
        )
    columns = words | searchable(words)
    page = act.campaign.pages.create(owner=owner, audience=only(owner).kind, **columns)
    _record_section(act, page, gm_only=False)
    if gm_text:
        _record_section(act, page, gm_only=True)
    _stale(act, page.seen_by)
    return page


def save(act: Act, page: Page, *, apart: bool = False, **words: str) -> None:
    """Any of `title`, `tags`, `text` and `gm_text`. With `apart`, it is a version of its own."""
    check_may_write(act.seat, page)
    _check_words(act.seat, words)
    changed = {name: said for name, said in words.items() if said != getattr(page, name)}
    if not changed:
        return
    if "title" in changed:
        names.remember(page.campaign_id, page.uid, page.title, changed["title"], page.seen_by)
    _update(page, **changed, **searchable({name: getattr(page, name) for name in SIZES}, changed))
    if changed.keys() & {"title", "text"}:
        _record_section(act, page, gm_only=False, apart=apart)
    if "gm_text" in changed:
        _record_section(act, page, gm_only=True, apart=apart)
    if "title" in changed:
        _stale(act, page.seen_by)
    else:  # at every pause in typing, so tables refetch only a page that is open over them
        with act.within(None):
            act.redraw(GM_ONLY if changed.keys() == {"gm_text"} else page.seen_by)


def bring_back(act: Act, page: Page, version: PageVersion) -> None:
    if version.gm_only:
        save(act, page, apart=True, gm_text=version.text)
    else:
        save(act, page, apart=True, title=version.title or page.title, text=version.text)


def diary_of(seat: Seat) -> Page | None:
    return Page.objects.visible_to(seat).filter(owner=seat, is_diary=True).first()


def write_diary(act: Act, text: str) -> Page:
    """A player's diary is made when they first write in it."""
    if act.seat.is_gm:
        raise Refusal("A diary is a player’s. Start a page in the notebook instead.")
    if page := diary_of(act.seat):
        save(act, page, text=text)
    else:
        page = create(act, f"{isolated(act.seat.name)}’s diary", text, tags="diary")
        _update(page, is_diary=True)
    return page


def set_audience(act: Act, page: Page, audience: Audience, *, shared: bool | None = None) -> None:
    """Its owner is always a reader. `shared` says whether all its readers can write on it."""
    check_manages(act.seat, page)
    before, shared = page.seen_by, page.shared if shared is None else shared
    after = TABLE if audience == TABLE else only(page.owner, *audience.seats)
    if (after, shared) == (before, page.shared):
        return
    wider = (after == TABLE and before != TABLE) or not all(map(before.includes, after.seats))
    if wider or shared > page.shared:
        versions.withhold(page)
    if shared or page.shared or TABLE in (before, after):
        _stale(act, before, after)
    else:  # those who only read it, before and after, see no change
        _stale(act, only(page.owner, *set(before.seats) ^ set(after.seats)))
    page.readers.all().delete()
    PageReader.objects.bulk_create(PageReader(page=page, seat=seat) for seat in after.seats)
    premise = page.is_premise and after == TABLE
    _update(page, audience=after.kind, shared=shared, is_premise=premise)
    page.refresh_from_db()  # forgets the readers that it was loaded with


def pin(act: Act, page: Page) -> None:
    """Make it the premise, which the whole table reads, and whoever has the invitation."""
    if not act.seat.is_gm or page.owner_id:
        raise Refusal("The premise is one of the GM’s own pages, and only the GM can pin it.")
    set_audience(act, page, TABLE)
    act.campaign.pages.filter(is_premise=True).update(is_premise=False)
    _update(page, is_premise=True)
    _stale(act, TABLE)


def unpin(act: Act, page: Page) -> None:
    check_manages(act.seat, page)
    if page.is_premise:
        _update(page, is_premise=False)
        _stale(act, TABLE)


def delete(act: Act, page: Page) -> None:
    check_manages(act.seat, page)
    _update(page, deleted=timezone.now(), is_premise=False)
    _stale(act, page.seen_by)


def restore(act: Act, page: Page) -> None:
    """For the same readers as before. A diary that has a successor comes back as a plain page."""
    check_manages(act.seat, page)
    replaced = page.owner and diary_of(page.owner) not in (None, page)
    _update(page, deleted=None, is_diary=page.is_diary and not replaced)
    _stale(act, page.seen_by)


def delete_for_good(act: Act, page: Page) -> None:
    check_manages(act.seat, page)
    _stale(act, only(page.owner))
    Picture.objects.filter(on_page__page=page).delete()
    names.forget(page.campaign_id, page.uid)
    page.delete()


def add_picture(
    act: Act,
    page: Page,
    picture: Picture,
    caption: str = "",
    *,
    gm_only: bool = False,
    number: int = 0,
) -> PagePicture:
    """The picture comes from `preparing`."""
    check_may_write(act.seat, page, gm_only=gm_only)
    pictures.check_room(page, gm_only=gm_only)
    store.keep(act.campaign, picture)
    _stale(act, GM_ONLY if gm_only else page.seen_by)
    taken = set(page.pictures.filter(gm_only=gm_only).values_list("number", flat=True))
    number = number or places.free_number(taken)
    return page.pictures.create(picture=picture, caption=caption, gm_only=gm_only, number=number)


def set_caption(act: Act, page: Page, row: PagePicture, caption: str) -> None:
    check_may_write(act.seat, page, gm_only=row.gm_only)
    page.pictures.filter(pk=row.pk).update(caption=caption)
    _stale(act, GM_ONLY if row.gm_only else page.seen_by)


def remove_picture(act: Act, page: Page, row: PagePicture) -> None:
    check_may_write(act.seat, page, gm_only=row.gm_only)
    Picture.objects.filter(pk=row.picture_id).delete()
    _stale(act, GM_ONLY if row.gm_only else page.seen_by)


def check_may_write(seat: Seat, page: Page, *, gm_only: bool = False) -> None:
    if not page.writable_by(seat):
        raise Refusal("You can read this page, but not write on it.")
    if gm_only and not seat.is_gm:
        raise Refusal("Only the GM can write in a page’s GM-only section.")


def check_manages(seat: Seat, page: Page) -> None:
    if not page.managed_by(seat):
        raise Refusal("Only the GM, or the player whose page it is, can do that.")


def _check_words(seat: Seat, words: dict[str, str]) -> None:
    for name, said in words.items():
        what, most = SIZES[name]
        if len(said) > most:
            raise Refusal(f"A page’s {what} {most:,} characters at most; this has {len(said):,}.")
    if {"\n", "\r"} & {*words.get("title", ""), *words.get("tags", "")}:
        raise Refusal("A page’s title takes one line, and so do its tags.")
    if "title" in words and is_blank(words["title"]):
        raise Refusal("A page needs a title.")
    if "gm_text" in words and not seat.is_gm:
        raise Refusal("Only the GM can write in a page’s GM-only section.")


def _update(page: Page, **values: object) -> None:
    for name, value in values.items():
        setattr(page, name, value)
    page.save(update_fields=list(values))


def _record_section(act: Act, page: Page, *, gm_only: bool, apart: bool = False) -> None:
    versions.record(page, act.seat, gm_only=gm_only, apart=apart)
    backlinks.note_page(page, gm_only=gm_only)


def _stale(act: Act, *audiences: Audience) -> None:
    with act.within(None):  # a page belongs to no scene
        for audience in audiences:
            act.stale(audience)
