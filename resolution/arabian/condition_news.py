"""The log's news of conditions, such as "Guard is Dying", which is void once it no longer holds.

News of a roll follows from that roll's entry. Release 0.1.0 kept no such link, so its news can be
recognised only by its words.
"""

import re
from collections.abc import Iterator

from django.db.models import QuerySet

from characters.arabian.in_play import CONDITION
from characters.arabian.rules.sheet import Condition
from resolution.arabian.models import Stake
from resolution.history.stored_log import StoredLog
from rpgtools.campaigns.models import Entry, Part, Reach
from rpgtools.campaigns.visible_entries import VisibleEntry

LABEL = "|".join(condition.label for condition in Condition)
LABELS = rf"(?:{LABEL})(?:(?:, | and | or )(?:{LABEL}))*"
NEWS = re.compile(rf" is (no longer |not |still |)({LABELS})(?::| after all\.$|\.$| \(cleared)")
CORRECTION = re.compile(rf"(?: is still {LABELS}| after all)\.$")


def strike(stake: Stake) -> None:
    """Void what the log said that this stake did."""
    about = Entry.objects.filter(kind=CONDITION.key, parts__subject=stake.subject.uid)
    news = about.filter(campaign=stake.campaign_id, target=stake.contest.entry_id)
    Entry.objects.filter(pk__in=[*news.values_list("pk", flat=True)]).update(voided=True)


def strike_unlinked(stake: Stake) -> None:
    """For a stake of release 0.1.0, that is the first news of its worst box after its roll."""
    boxes = {box.condition for box in stake.boxes.all()}
    if not (labels := [condition.label for condition in Condition if condition in boxes]):
        return
    about = Part.objects.filter(campaign=stake.campaign_id, subject=stake.subject.uid)
    later = about.filter(entry__gt=stake.contest.entry_id, entry__kind=CONDITION.key)
    parts = Part.objects.filter(entry__in=later.values("entry"), entry__voided=False)
    for entry, _, how, named in _news(parts.filter(entry__target=None)):
        if named == labels[-1:] and how == ("no longer" if stake.heals else ""):
            Entry.objects.filter(pk=entry).update(voided=True)
            return


def retold(entries: list[VisibleEntry]) -> list[VisibleEntry]:
    """A recap leaves out what was void, and so has no need of the corrections to it."""
    return [
        entry
        for entry in entries
        if not (entry.kind is CONDITION and CORRECTION.search(entry.parts[0]["text"]))
    ]


def upgrade_log(log: StoredLog) -> None:
    """Void the news that each "is not Dying after all" and "is still Tired" took back."""
    entries = log.rows("campaigns.Entry")
    told = entries.filter(kind__in=[CONDITION.key, "arabian.rest"])
    parts = log.rows("campaigns.Part").filter(entry__in=told)
    takes_back = {"not": "", "still": "no longer"}
    latest: dict[tuple[str, str], tuple[int, str]] = {}  # by character and condition
    void = set()
    for entry, who, how, named in _news(parts):
        for label in named:
            earlier, was = latest.get((who, label), (0, None))
            if how in takes_back and was == takes_back[how]:
                void.add(earlier)
            latest[who, label] = (entry, how)
    log.write(
        sorted(void), lambda pks: entries.filter(pk__in=pks, kind=CONDITION.key).update(voided=True)
    )


def _news(parts: QuerySet[Part]) -> Iterator[tuple[int, str, str, list[str]]]:
    """In order: each entry, whom it is about, the word after "is", and the conditions named."""
    # Where a false name is used, a part for the GM has the true id.
    true_ids = dict(parts.filter(reach=Reach.GM).values_list("entry", "subject"))
    rows = parts.order_by("entry", "pk").values_list("entry", "subject", "data")
    for entry, subject, data in rows.iterator():
        if found := NEWS.search(data.get("text", "")):
            yield entry, true_ids.get(entry, subject), found[1].strip(), re.findall(LABEL, found[2])
