"""A character has one state, so what outsiders could read of a side scene waits for the GM."""

from django.urls import reverse

from characters.models import HeldChange
from rpgtools.campaigns import side_scenes
from tests.factories import BrawnNPCFactory
from tests.resolution.archive.archives import exported, imported
from tests.table import read_by, words


def mark(table, seat, character, **more):
    return table.post(seat, reverse("add_status", args=[character.uid]), status="cursed", **more)


def decide(table, seat, do):
    return table.post(seat, table.url("held_change", HeldChange.objects.get().uid), do=do)


def test_a_players_change_waits_until_the_gm_applies_it(table, cellar):
    ann = table.inside(cellar, table.ann)
    for _ in range(2):
        mark(table, ann, table.ox)
    assert "Ox is marked “cursed” Waiting for the GM" in table.page(ann)
    assert "Outside the scene, Ben and Cat will see it" in table.page(table.gm)
    assert "cursed" not in table.page(table.ben)
    assert decide(table, table.ben, "drop").status_code == 404
    assert decide(table, ann, "confirm").status_code == 403

    table.do(table.inside(cellar, table.gm), side_scenes.close)
    decide(table, table.gm, "confirm")
    assert "cursed" in table.page(table.ben)
    assert "cursed" not in table.history(table.ben)
    assert not HeldChange.objects.exists()


def test_clearing_waits_too_and_can_be_withdrawn(table, cellar):
    ann = table.inside(cellar, table.ann)
    mark(table, table.ann, table.ox)
    url, do = reverse("clear_status", args=[table.ox.uid]), f"clear:{table.ox.statuses.get().uid}"
    for decider, verb, left in [(ann, "drop", 1), (table.gm, "confirm", 0)]:
        table.post(ann, url, do=do)
        assert table.ox.statuses.count() == 1
        decide(table, decider, verb)
        assert table.ox.statuses.count() == left


def test_the_gm_is_asked_first_and_again_if_the_onlookers_change(table, cellar):
    gm = table.inside(cellar, table.gm)
    asked = mark(table, gm, table.ox)
    assert asked.status_code == 428
    assert words(asked).startswith("Ben and Cat are not in the side scene, and will see this")
    table.do(gm, side_scenes.add_member, table.cat)
    asked = mark(table, gm, table.ox, confirmed=words(asked))
    assert words(asked).startswith("Ben is not")
    assert "cursed" not in table.page(table.ben)
    mark(table, gm, table.ox, confirmed=words(asked))
    assert "cursed" in table.page(table.ben)


def test_nothing_waits_that_no_outsider_could_read(table, cellar):
    gm = table.inside(cellar, table.gm)
    lurker = BrawnNPCFactory(campaign=table.campaign, name="Lurker", hidden=True)
    table.post(gm, reverse("reveal_npc", args=[lurker.uid]))
    assert mark(table, gm, lurker).status_code == 204
    for seat in (table.ben, table.cat):
        table.do(gm, side_scenes.add_member, seat)
    mark(table, table.inside(cellar, table.ann), table.ox)
    assert table.ox.statuses.exists()


def test_side_scenes_travel_in_an_archive_and_stay_secret(table, cellar):
    fiona = BrawnNPCFactory(campaign=table.campaign, name="Fiona", hidden=True)
    table.post(table.inside(cellar, table.gm), reverse("reveal_npc", args=[fiona.uid]))
    table.contest(table.inside(cellar, table.ann), [table.ox, fiona])
    mark(table, table.inside(cellar, table.ann), table.ox)
    seats = imported(exported(table.campaign)).campaign.seats
    for name, knows in [("Ann", True), ("Ben", False)]:
        seat = seats.get(name=name)
        pages = read_by(seat) + read_by(seat, "history")
        assert [word in pages for word in ("The cellar", "Fiona", "cursed")] == [knows] * 3
