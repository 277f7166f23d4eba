import pytest
from django.utils import timezone

from rpgtools.campaigns.compiled import MOST_VALUES, compiled
from rpgtools.campaigns.models import Entry, Part, Seat
from tests.factories import CampaignFactory


def seats(pks, name, gms):
    found = Seat.objects.filter(pk__in=pks, is_gm=gms).exclude(name=name)
    return found.select_related("campaign").order_by("pk")


def test_each_call_reads_what_the_query_itself_would(table):
    everyone, run = [table.gm.pk, table.ann.pk, table.ben.pk], compiled(seats)
    calls = [
        (pks, name, gms)
        for pks in ([], everyone[1:2], everyone[2:], everyone, range(MOST_VALUES * 2))
        for name in ("Ann", "Ben", "' OR 1 = 1 --")
        for gms in (False, True)
    ]
    assert [run(*call) for call in calls] == [list(seats(*call)) for call in calls]
    assert run(everyone, "Ann", False)[0].campaign.created == table.campaign.created


def test_no_seat_gets_what_was_read_for_another(table):
    def parts(seat):
        return Part.objects.visible_to(seat).order_by("pk").values_list("pk", "data")

    Entry.objects.filter(pk=table.campaign.entries.latest("pk").pk).update(audience="chosen")
    table.campaign.entries.latest("pk").readers.create(seat=table.ann)
    readers = [table.gm, table.ann, table.ben, CampaignFactory().seats.get()]
    expected = [list(parts(seat)) for seat in readers]
    assert expected[1] != expected[2]
    assert list(map(compiled(parts), readers)) == expected


def test_rows_are_read_afresh_and_the_query_is_built_once(table):
    built = []

    @compiled
    def named(name):
        built.append(name)
        return Seat.objects.filter(name=name)

    assert named("Zoe") == []
    Seat.objects.filter(pk=table.ann.pk).update(name="Zoe")
    built.clear()
    assert (named("Zoe"), built) == ([table.ann], [])


@pytest.mark.parametrize(
    "query",
    [
        lambda number: Entry.objects.filter(pk=number + 1),
        lambda number: Entry.objects.all()[:number],
        lambda number: Entry.objects.filter(pk=number, created__lt=timezone.now()),
    ],
)
def test_a_query_that_would_keep_a_wrong_value_is_refused(db, query):
    with pytest.raises(TypeError, match="does more than pass its arguments"):
        compiled(query)(3)
