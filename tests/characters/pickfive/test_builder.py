import json

import pytest
from django.urls import reverse

from characters import services
from characters.files import sheet_file
from characters.models import Character
from characters.pickfive import rules
from characters.pickfive.store import sheet_of
from tests.factories import PickFiveNPCFactory, PickFivePCFactory
from tests.table import client_for, words

CORWIN = ["WAR", "WAR", "END", "END", "Pattern"]


class Builder:
    def __init__(self, table, seat, *picks, **keys):
        self.table, self.seat = table, seat
        self.character = PickFivePCFactory(
            seat=seat, name="Ida", picks=picks, blank=True, draft=True, **keys
        )

    def post(self, do="", step="picks", data=None, **more):
        url = reverse("build", args=[self.character.uid, step])
        return self.table.post(self.seat, url, data, do=do, **more)

    def uid(self, slot):
        return self.character.picks.get(slot=slot).uid

    @property
    def sheet(self):
        return sheet_of(Character.objects.get(pk=self.character.pk))

    @property
    def names(self):
        return [pick.name for pick in self.sheet.picks]


def test_picks_are_added_moved_and_removed(pickfive):
    ida = Builder(pickfive, pickfive.ann, "WAR", "PSY")
    assert "Trump Basic" in words(ida.post("add:Trump"))
    assert "Trump Advanced" in words(ida.post(f"up:{ida.uid(3)}"))
    ida.post(f"up:{ida.uid(1)}")
    ida.post(f"down:{ida.uid(3)}")
    assert ida.names == ["Warfare", "Trump", "Psyche"]
    ida.post(f"down:{ida.uid(1)}")
    assert "2 of 5 picked" in words(ida.post(f"remove:{ida.uid(3)}"))
    assert ida.names == ["Trump", "Warfare"]


@pytest.mark.parametrize(
    ("picks", "do", "says"),
    [
        (CORWIN, "add:Psyche", "exactly 5 picks"),
        (["Pattern"], "add:Pattern", "Pattern is on the list already"),
        (["Army"], "add:Army", "Army is on the list already"),
        (["WAR"], "add:Charm", "not on offer"),
        (["WAR"], "remove:gone", "no longer on the list"),
    ],
)
def test_the_limits_hold_on_the_server(pickfive, picks, do, says):
    ida = Builder(pickfive, pickfive.ann, *picks)
    response = ida.post(do)
    assert (response.status_code, len(ida.names)) == (422, len(picks))
    assert says in words(response)


def test_a_repeated_request_adds_one_pick(pickfive):
    ida = Builder(pickfive, pickfive.ann)
    ida.post("add:Warfare", key="same")
    ida.post("add:Warfare", key="same")
    assert ida.names == ["Warfare"]


def test_a_holding_is_a_draft_until_it_has_a_label_of_its_own(pickfive):
    ida = Builder(pickfive, pickfive.ann, "WAR", "WAR", "WAR", "Army")
    assert "A Holding needs a label" in words(ida.post("add:"))
    assert "stays a draft" in words(ida.post("finish", "review"))
    label = f"label-{ida.uid(5)}"
    assert "Army is picked 2 times" in words(ida.post(data={label: " army"}))

    too_long = ida.post(data={label: "x" * 61})
    assert "60 characters at most" in words(too_long)
    assert "x" * 61 in too_long.content.decode()

    assert "<b>艦隊" not in ida.post(data={label: "<b>艦隊"}).content.decode()
    assert ida.names[4] == "<b>艦隊"
    ida.post("finish", "review")
    assert Character.objects.get(pk=ida.character.pk).stage == "submitted"


def test_possessions_are_free_and_a_fifth_brings_advice(pickfive):
    ida = Builder(pickfive, pickfive.ann, *CORWIN, possessions=[{"kind": "ally", "name": "Bo"}] * 4)
    assert "needs a name" in words(ida.post("add:shadow", "possessions"))
    uid = ida.character.possessions.last().uid
    typed = {f"name-{uid}": "The Marsh", f"note-{uid}": "Wet\r\nCold", f"secret-{uid}": "on"}
    assert "Consider spending a pick" in words(ida.post("", "possessions", typed))
    assert ida.sheet.possessions[-1] == rules.Possession("shadow", "The Marsh", "Wet\nCold", True)
    assert "follows every rule" in words(ida.post("", "review"))
    assert "4 possessions" in words(ida.post(f"remove:{uid}", "possessions"))
    assert ida.post("add:ship", "possessions").status_code == 422


def test_two_tabs_keep_each_others_edits(pickfive):
    ida = Builder(pickfive, pickfive.ann, *CORWIN, possessions=[{"kind": "ally", "name": "Bo"}])
    uid = ida.character.possessions.get().uid
    name, note = f"name-{uid}", f"note-{uid}"
    base = json.dumps({name: "Bo", note: ""})
    ida.post("", "possessions", {name: "Boris", note: ""}, base=base)
    ida.post("", "possessions", {name: "Bo", note: "Owes me"}, base=base)
    assert ida.sheet.possessions == (rules.Possession("ally", "Boris", "Owes me"),)


def test_a_player_cannot_raise_their_scale_but_can_mend_one_from_a_file(pickfive):
    ida = Builder(pickfive, pickfive.ann, *CORWIN)
    ida.post(scale="elder")
    assert ida.sheet.scale == "peer"
    imported = Builder(pickfive, pickfive.ann, *CORWIN, scale="elder")
    assert "Only an NPC can be elder" in words(imported.post())
    imported.post(scale="peer")
    assert rules.problems(imported.sheet) == []


def test_sheets_are_private_and_a_secret_possession_stays_so_when_they_are_opened(pickfive):
    things = [{"kind": "ally", "name": "Bo"}, {"kind": "ally", "name": "A mole", "secret": True}]
    url = Builder(pickfive, pickfive.ann, *CORWIN, possessions=things).character.get_absolute_url()
    assert pickfive.get(pickfive.ben, url).status_code == 404
    assert "Pattern" not in pickfive.page(pickfive.ben)
    pickfive.campaign.open_sheets = True
    pickfive.campaign.save()
    assert "Bo Ally" in words(pickfive.get(pickfive.ben, url))
    assert "A mole" not in words(pickfive.get(pickfive.ben, url)) + pickfive.page(pickfive.ben)
    for seat in (pickfive.ann, pickfive.gm):
        assert "A mole" in words(pickfive.get(seat, url))


@pytest.mark.parametrize("example", rules.EXAMPLES, ids=lambda example: example.name)
def test_each_example_is_one_tap_away(pickfive, example):
    pickfive.post(pickfive.gm, pickfive.url("quick_npc"), do=f"ready:{example.name}")
    assert sheet_of(pickfive.campaign.characters.get(name=example.name)) == example.sheet


def test_a_character_needs_no_campaign(db):
    client = client_for()
    review = client.post(
        reverse("new_alone", args=["pickfive"]), {"do": "ready:Fiona"}, follow=True
    )
    assert "Pattern Advanced" in words(review)
    assert "Psyche 71" in words(review)


def test_a_copy_and_a_file_hold_the_whole_sheet(pickfive):
    keys = {
        "picks": ["Trump", "Psyche", "Psyche", "Pattern", {"holding": "Army"}],
        "possessions": [{"kind": "ally", "name": "Bo", "note": "Owes me", "secret": True}],
        "scale": "elder",
    }
    original = PickFiveNPCFactory(campaign=pickfive.campaign, **keys)
    copy = pickfive.do(pickfive.gm, services.duplicate, original)
    assert {key: sheet_file.dump(copy)[key] for key in keys} == keys
    assert sheet_file.check(sheet_file.dump(copy)) == []
