"""Saved moves: using, saving and changing them, and where they travel."""

import json
from dataclasses import replace

import pytest
from django.urls import reverse

from characters import moves, services, systems
from characters.arabian import store
from characters.arabian.rules.sheet import Condition
from characters.files import sheet_file
from characters.models import Character
from resolution import systems as play_systems
from resolution.arabian import rounds, usual
from resolution.demo import campaigns as demos
from rpgtools import limits
from rpgtools.refusal import Refusal
from tests.factories import ArabianNPCFactory, PCFactory
from tests.markup import Page
from tests.table import Table, read_by, words


class Moving(Table):
    def __init__(self, system):
        super().__init__(system)
        self.pc = PCFactory(seat=self.ann, example=0)

    @property
    def fresh(self):
        return Character.objects.get(pk=self.pc.pk)

    def uid_of(self, name):
        return self.pc.moves.get(name=name).uid

    def tap(self, drawn=None, *, do="", **fields):
        """Change Ann's form. A name with no prefix is a field of her character's side."""
        form = Page(drawn or self.get(self.ann, self.url("table"))).form_with("send")
        own = {
            n if "-" in n or n == "against" else f"{self.pc.uid}-{n}": v for n, v in fields.items()
        }
        return self.post(self.ann, form.action, form.values | own, do=do)

    def facing_a_foe(self):
        """The form's words once an opponent is chosen, which brings out the attacks."""
        return words(self.tap(against=PCFactory(seat=self.ben, example=1).uid))

    def chosen(self, drawn):
        return Page(drawn).form_with("send").values.get(f"{self.pc.uid}-move", [])

    def alter(self, **changes):
        with self.changing(self.pc):
            store.save(self.pc, replace(store.sheet_of(self.pc), **changes))

    def change(self, seat, do, **typed):
        return self.post(seat, reverse("change_move", args=[self.pc.uid]), typed, do=do)


@pytest.fixture
def arabian(db):
    return Moving("arabian")


@pytest.mark.parametrize("system", ["arabian", "notamber"])
def test_every_ready_made_character_has_moves_that_fit(db, system):
    table, rules = Table(system), play_systems.get(system).moves
    for number, _ in enumerate(systems.get(system).ready_made()):
        pc = PCFactory(seat=table.ann, example=number)
        assert len([each for each in moves.of(pc) if each.name]) >= 2
        assert [why for each in moves.of(pc) if (why := rules.facts(pc, each.choices).unfit)] == []


def test_a_tap_fills_in_the_form_and_a_change_lets_go_of_the_move(arabian):
    drawn = arabian.tap(move=arabian.uid_of("Slip past"))
    assert "Stealth 1 + Soundless step 1 = 5 dice" in words(drawn)
    assert "to succeed" in words(drawn)
    assert arabian.chosen(drawn) == [arabian.uid_of("Slip past")]
    changed = arabian.tap(drawn, passive=[])
    assert "Stealth 1 = 4 dice" in words(changed)
    assert arabian.chosen(changed) == []


def test_a_move_leaves_typed_text_and_circumstance_alone(arabian):
    drawn = arabian.tap(**{"terms-function": "fight"})
    drawn = arabian.tap(drawn, circumstance=1, faces="5 x", move=arabian.uid_of("Slip past"))
    assert "Circumstance 1 = 6 dice" in words(drawn)
    assert Page(drawn).form_with("send").values[f"{arabian.pc.uid}-faces"] == ["5 x"]


def test_a_move_is_worked_out_from_the_sheet_each_time(arabian):
    arabian.alter(conditions=frozenset({Condition.BRUISED}))
    assert (
        "Poisoned knife 5 Fight 3, Bruised −2, Knives, Knife, Concealed, Poisoned"
        in arabian.facing_a_foe()
    )


def test_a_move_says_when_it_no_longer_fits_and_is_not_rolled(arabian):
    arabian.alter(gear=())
    assert "Poisoned knife No longer fits" in arabian.facing_a_foe()
    refused = arabian.tap(move=arabian.uid_of("Poisoned knife"), do="send")
    assert refused.status_code == 422
    assert "The sheet has no item called Knife" in words(refused)
    assert not arabian.campaign.contests.exists()


def test_saving_keeps_no_active_advantage_and_a_name_is_used_once(arabian):
    save = f"save:{arabian.pc.uid}"
    drawn = arabian.tap(**{"terms-function": "coordination", "terms-target": "Hard"})
    assert "Give the move a name" in words(arabian.tap(drawn, do=save))
    arabian.tap(drawn, do=save, move_name="<b>Up</b>", specializations="Stealth")
    saved = arabian.tap(
        drawn,
        do=save,
        move_name="<B>up</B>",
        specializations="Climbing",
        active="Strike from the dark",
    )
    assert "<B>up</B>" not in saved.content.decode()
    assert moves.to_file(arabian.fresh)[4:] == [
        {
            "name": "<B>up</B>",
            "function": "coordination",
            "specializations": ["Climbing"],
            "target": "Hard",
        }
    ]


def test_a_character_keeps_a_limited_number(arabian):
    move = moves.of(arabian.pc)[0].choices
    for number in range(limits.MOVES - 3):
        moves.save(arabian.pc, f"Move {number}", move)
    with pytest.raises(Refusal, match="Delete one first"):
        moves.save(arabian.pc, "One more", move)


def test_a_pool_becomes_the_usual_defence_by_hand(arabian):
    drawn = arabian.tap(**{"terms-function": "coordination"})
    arabian.tap(drawn, do=f"save:{arabian.pc.uid}:defence")
    assert "Defence 3" in arabian.page(arabian.ann)


def test_the_last_attack_is_remembered_unasked_and_is_ready_in_the_next_fight(arabian):
    guard = ArabianNPCFactory(campaign=arabian.campaign)
    drawn = arabian.tap(against=guard.uid, **{"terms-function": "fight"})
    arabian.tap(drawn, specializations="Bows", do="send")
    arabian.do(arabian.gm, rounds.begin, 1)
    assert "Last attack 4 Fight 3, Bows" in arabian.page(arabian.ann)
    assert "Attack with 4 dice" in arabian.page(arabian.ann)


def test_renaming_and_forgetting_are_for_whoever_controls_the_character(arabian):
    uid = arabian.uid_of("Slip past")
    assert arabian.change(arabian.ben, f"delete:{uid}").status_code == 403
    assert "Slip past" not in arabian.page(arabian.ben)
    assert "already" in words(arabian.change(arabian.ann, f"rename:{uid}", name="poisoned KNIFE"))
    arabian.change(arabian.ann, f"rename:{uid}", name="Ghost")
    assert "Ghost 5" in arabian.page(arabian.ann)
    arabian.change(arabian.gm, f"delete:{uid}")
    assert "It has been deleted" in words(arabian.tap(move=uid))


@pytest.mark.parametrize("system", ["arabian", "notamber"])
def test_moves_travel_in_sheet_files_and_copies(db, system):
    table = Moving(system)
    file = json.loads(
        table.get(table.ann, reverse("download_sheet", args=[table.pc.uid])).getvalue()
    )
    assert file["moves"] == systems.get(system).ready_made()[0]["moves"]
    assert sheet_file.check(file) == []
    for copy in (
        table.do(table.ben, services.create, file=file),
        table.do(table.gm, services.duplicate, table.fresh),
    ):
        assert moves.to_file(copy) == file["moves"]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ({"function": "fight"}, "Move 1: give it a name"),
        ({"name": "A", "function": "dance"}, "Move 1: function"),
        ({"role": "feint", "function": "fight"}, "no role called “feint”"),
    ],
)
def test_a_malformed_move_in_a_file_is_named(arabian, move, cause):
    with pytest.raises(Refusal, match=cause):
        sheet_file.check(sheet_file.dump(arabian.pc) | {"moves": [move]})


def test_a_notamber_move_is_sent_in_one_tap_and_saved_in_another(db):
    table = Moving("notamber")
    drawn = table.tap(move=table.uid_of("Over the roofs"))
    assert "Roof runner 3 = 11" in words(drawn)
    table.tap(drawn, stats="air", move_name="Spot a ledge", do=f"save:{table.pc.uid}")
    assert "Spot a ledge 8" in table.page(table.ann)
    table.tap(drawn, do="send")
    assert "Roof runner" in table.campaign.contests.get().summary


def test_the_demo_is_ready_for_a_fight(db):
    demo = demos.play("arabian")
    first = demo.players[0]
    assert rounds.current(demo.gm) is None
    assert usual.attack(demo.campaign.characters.get(seat=first))
    assert demo.campaign.characters.get(alias="The envoy").in_scene
    demo.do(demo.gm, rounds.begin, 1)
    assert "Attack with 8 dice" in read_by(first)
