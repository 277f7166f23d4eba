"""Writing a page or a diary, and choosing who reads one."""

from typing import Any

from django import forms
from django.http import QueryDict

from resolution.notebook import pictures, services
from resolution.notebook.models import Page
from rpgtools import limits
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import TABLE, only
from rpgtools.campaigns.forms import AudienceForm
from rpgtools.campaigns.models import AudienceKind, Seat
from rpgtools.text import isolated
from rpgtools.web.forms import Text, Toggle
from rpgtools.web.merging import MergingForm
from rpgtools.web.shown import Facts


class NewPageForm(forms.Form):
    use_required_attribute = False
    title = Text("Title of a new page", limits.LINE, required=True)


class PageForm(MergingForm):
    title = Text("Title", limits.LINE, required=True)
    text = Text("Text", limits.PAGE, rows=12)
    tags = Text("Tags", limits.PAGE_TAGS, help_text="With commas between them. Readers see these.")

    def __init__(self, seat: Seat, page: Page, data: QueryDict | None = None) -> None:
        self.seat, self.page = seat, page
        self.pictures = {f"caption-{row.uid}": row for row in pictures.visible_on(page, seat)}
        super().__init__(data)
        self.auto_id = "page-%s"

    def build(self) -> None:
        if self.seat.is_gm:
            never = "No player ever reads this, whoever the page is shown to."
            self.fields["gm_text"] = Text("GM only", limits.PAGE, rows=5, help_text=never)
        self.fields |= {name: Text("Caption", limits.LINE) for name in self.pictures}

    def stored(self) -> dict[str, Any]:
        words = {name: getattr(self.page, name) for name in self.fields if name in services.SIZES}
        return words | {name: row.caption for name, row in self.pictures.items()}

    def save(self, act: Act) -> None:
        changes = self.changes()
        for name in changes.keys() & self.pictures.keys():
            services.set_caption(act, self.page, self.pictures[name], changes.pop(name))
        services.save(act, self.page, **changes)
        self.unsaved = set()


class DiaryForm(MergingForm):
    diary = Text("Your diary", limits.PAGE, rows=2, placeholder="What happened, and what you think")

    def __init__(self, seat: Seat, data: QueryDict | None = None) -> None:
        self.page = services.diary_of(seat)
        self.seen_by = str(self.page.seen_by if self.page else only(seat))
        super().__init__(data)

    def stored(self) -> dict[str, Any]:
        return {"diary": self.page.text if self.page else ""}

    def save(self, act: Act) -> None:
        if changes := self.changes():
            services.write_diary(act, changes["diary"])
        self.unsaved = set()


class SharingForm(AudienceForm):
    def __init__(self, seat: Seat, seats: list[Seat], given: QueryDict, *, sending: bool) -> None:
        super().__init__(seat, seats, given, sending=sending, auto_id="readers-%s")
        self.initial["shared"] = "shared" in given

    @property
    def seen_by(self) -> str:
        return "nobody yet" if self.problem else str(self.chosen)

    @property
    def shown(self) -> Facts:
        return {"Seen by": self.seen_by}

    def _reword(self, kinds: dict[str, str]) -> None:
        """Reword these choices, or with no words take them away."""
        field: Any = self.fields["audience"]
        worded = ((kind, kinds.get(kind, label)) for kind, label in field.choices)
        field.choices = [(kind, label) for kind, label in worded if label]


class ShowForm(SharingForm):
    def __init__(self, seat: Seat, sent: QueryDict | None, *, sending: bool = False) -> None:
        given = QueryDict(f"audience={AudienceKind.TABLE}") if sent is None else sent
        super().__init__(seat, _seats(seat), given, sending=sending)
        self.fields["audience"].label = "Show it to"
        if seat.is_gm:
            self._reword({AudienceKind.GM: ""})


class ReadersForm(SharingForm):
    """For a seat at the table: a page belongs to no scene."""

    shared = Toggle("They can write on it too")

    def __init__(
        self, seat: Seat, page: Page, sent: QueryDict | None, *, sending: bool = False
    ) -> None:
        self.page, others = page, [each for each in _seats(seat) if each != page.owner]
        super().__init__(seat, others, self._as_it_is() if sent is None else sent, sending=sending)
        if page.owner:
            whose = "You" if page.owner == seat else isolated(page.owner.name)
            self._reword({AudienceKind.GM: f"{whose} and the GM"})
            if self.chosen != TABLE and page.owner.active:
                self.chosen = only(page.owner, *self.chosen.seats)

    def _as_it_is(self) -> QueryDict:
        now, given = self.page.seen_by, QueryDict(mutable=True)
        readers = [each.uid for each in now.seats if each != self.page.owner]
        given["audience"] = now.kind if readers or now == TABLE else AudienceKind.GM
        given.setlist("readers", readers)
        given.update({"shared": "on"} if self.page.shared else {})
        return given

    @property
    def shown(self) -> Facts:
        return {"Until now": str(self.page.seen_by), **super().shown}


def _seats(seat: Seat) -> list[Seat]:
    return list(seat.campaign.seats.filter(active=True).order_by("pk"))
