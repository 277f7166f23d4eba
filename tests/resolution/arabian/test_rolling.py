"""The roll form, against a target."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.arabian.rules.sheet import Condition, Function
from characters.visibility import Cast
from resolution.arabian.rules import odds
from resolution.arabian.rules.dice import Hand
from resolution.arabian.spec import Target, Terms
from resolution.contests.forms.player import AttemptForm
from resolution.contests.services import resolve
from rpgtools.campaigns.acts import acting_as
from tests.contest_form import contest_form
from tests.markup import Page
from tests.resolution.arabian.terms import EASY, STANDARD
from tests.resolution.history.helpers import reads
from tests.table import latest_entries, words

POISON = {"specializations": "Knives", "gear": ["Knife › Concealed", "Knife › Poisoned"]}
WORKING = "Fight 3 + Knives 1 + Knife 1 + Concealed 1 + Poisoned 1 = 7 dice"
LUNGE = "Strike from the dark"


def offered(response, banquet, name):
    return Page(response).forms[0].options.get(f"{banquet.samira.uid}-{name}", [])


def test_a_preview_shows_the_working_and_odds_and_logs_nothing(banquet):
    entries = banquet.campaign.entries.count()
    said = words(banquet.roll(do="", **POISON))
    assert WORKING in said
    assert "52.9% to succeed" in said
    assert "Roll 7 dice" in said
    assert banquet.campaign.entries.count() == entries


def test_a_roll_against_an_open_target_is_logged_at_once(banquet, dice):
    dice([6, 5, 4, 3, 2, 1, 1, 5])
    banquet.roll(**POISON)
    for seat in (banquet.gm, banquet.ann, banquet.ben):
        page = banquet.page(seat)
        assert "Samira: Fight, Hard 3" in page
        assert "Success, 3 of 3 Working" in page
        assert "· 1 Tactics point" in page
        assert f"{WORKING} · had a 52.9% chance" in page


def test_only_the_functions_own_specializations_are_offered(banquet):
    names = offered(banquet.roll("awareness", do=""), banquet, "specializations")
    assert names == ["Streetwise", "Danger Sense", "Poisons", "Disguise"]
    assert banquet.roll("awareness", specializations="Knives").status_code == 422
    assert banquet.last is None


def test_bonuses_do_not_follow_into_another_function(banquet):
    form = Page(banquet.roll(do="", circumstance=2, **POISON)).forms[0]
    changed = banquet.post(banquet.ann, form.action, {**form.values, "terms-function": "awareness"})
    assert "Awareness 2 = 2 dice" in words(changed)


def test_an_untrained_item_gives_one_property(banquet):
    banquet.alter(banquet.samira, specializations=())
    assert "Knife" not in offered(banquet.roll(do=""), banquet, "gear")
    refused = banquet.roll(gear=POISON["gear"])
    assert refused.status_code == 422
    assert "gives one property only" in words(refused)


def test_only_the_gm_allows_a_second_item(banquet):
    assert "unless the GM allows more" in words(banquet.roll(gear=["Knife", "Bow"]))
    banquet.roll(seat=banquet.gm, gear=["Knife", "Bow"])
    assert "Fight 3 + Knife 1 + Bow 1 = 5 dice" in banquet.page(banquet.ben)


def test_the_form_says_when_an_odd_die_is_lost(banquet):
    assert "8 dice + 1 automatic success; the odd die is lost" in words(
        banquet.roll(do="", circumstance=8)
    )


def test_same_again_recalculates(banquet):
    banquet.roll(active=LUNGE, **POISON)
    banquet.mark(banquet.samira, "bruised")
    banquet.press(banquet.ann, "again")
    assert "Poisoned 1 − Bruised 2 = 5 dice · had" in banquet.page(banquet.ben)


def test_targets_rise_with_the_tier_and_settings_reach_the_dice(banquet, dice):
    banquet.settings(tier=2, exploding=False, tactics=False)
    dice([6, 6, 4])
    banquet.roll()
    page = banquet.page(banquet.ann)
    assert "Fight, Hard 4" in page
    assert "Failure, 2 of 4" in page
    assert "Tactics" not in page


@pytest.mark.parametrize("faces", ["6 4 2 6 4", "64264", " 6,4, 2;6 4 ", "٦٤٢٦٤"])
def test_typed_faces_are_scored_and_marked(banquet, faces):
    banquet.roll(target="Standard", faces=faces)
    assert "Success, 2 of 2 Real dice, typed in Working" in banquet.page(banquet.ben)
    assert "· 2 Tactics points" in banquet.page(banquet.ben)
    banquet.press(banquet.ann, "again")
    assert banquet.page(banquet.ben).count("Real dice, typed in") == 1


@pytest.mark.parametrize(
    ("field", "value", "error"),
    [
        ("faces", "6 4 2", "1 more for the 6: type 4 faces, not 3"),
        ("faces", "1 2 7", "1 to 6, not 7"),
        ("faces", "1 -2 3", "“-” is not one"),
        ("faces", "1 2 ²", "“²” is not one"),
        ("faces", "6" * 500, "200 characters at most"),
        ("circumstance", "lots", "from -20 to 20"),
        ("circumstance", "9" * 30, "from -20 to 20"),
    ],
)
def test_bad_input_gets_a_field_error_and_is_kept(banquet, field, value, error):
    refused = banquet.roll(**{field: value})
    assert refused.status_code == 422
    assert error in words(refused)
    assert Page(refused).forms[0].values[f"{banquet.samira.uid}-{field}"] == [value]
    assert banquet.last is None


def test_what_is_missing_is_named(banquet):
    assert "Choose a Function" in words(banquet.roll(""))
    assert "Choose a target" in words(banquet.roll(target=""))
    assert banquet.last is None


def test_a_request_arrives_filled_in(banquet, dice):
    banquet.ask([banquet.samira, banquet.nasrin], Terms(Function.AWARENESS, STANDARD))
    assert "Awareness, Standard 2" in banquet.page(banquet.ann)
    assert "18.5% to succeed" in banquet.page(banquet.ann)
    dice([5, 5, 1])
    form = Page(banquet.get(banquet.ann, banquet.url("table"))).form_with("send")
    banquet.post(
        banquet.ann,
        form.action,
        form.values,
        do="send",
        **{f"{banquet.samira.uid}-specializations": "Streetwise"},
    )
    page = banquet.page(banquet.gm)
    assert "Success, 2 of 2" in page
    assert "Awareness 2 + Streetwise 1" in page
    assert "Waiting for Nasrin" in page
    assert "Waiting for Samira" not in page


def test_a_hidden_target_shows_the_player_neither_its_number_nor_odds(banquet, dice):
    terms = Terms(Function.AWARENESS, Target(17), secret=True)
    (asked,) = banquet.ask([banquet.samira], terms)
    before = banquet.page(banquet.ann)
    dice([5, 1])
    banquet.answer(banquet.ann, asked)
    after = banquet.page(banquet.ann)
    assert "Roll 2 dice" in before
    assert "Failure, 1 success" in after
    assert not any(secret in before + after for secret in ("of 17", "%"))
    assert "Against a target of 17" in banquet.page(banquet.gm)


def test_a_player_can_leave_the_target_to_the_gm(banquet, dice):
    banquet.roll(target="*gm")
    assert "Waiting for the GM" in banquet.page(banquet.ann)
    dice([5, 5, 1])
    banquet.settle(banquet.last, Terms(Function.FIGHT, EASY))
    assert "Success, 2 against 1" in banquet.page(banquet.ann)


def test_an_active_advantage_works_once_a_scene(banquet):
    banquet.roll(active=LUNGE, passive="Soundless step")
    assert f"Soundless step 1 + {LUNGE} 2 = 6 dice" in banquet.page(banquet.ben)
    assert banquet.roll(active=LUNGE).status_code == 422
    banquet.scene("The roof")
    assert banquet.roll(active=LUNGE).status_code == 200
    banquet.press(banquet.gm, "refresh")
    assert banquet.roll(active=LUNGE).status_code == 200
    banquet.tools(banquet.last, "void")
    assert not banquet.sheet(banquet.samira).advantage(LUNGE).used


def test_a_roll_kept_from_a_player_leaves_no_mark_on_their_table(banquet, dice):
    banquet.press(banquet.gm, "round:1")
    before = banquet.page(banquet.ann)
    dice([4, 4, 4, 4, 4])
    banquet.roll(seat=banquet.gm, active=LUNGE, more={"audience": "gm"})
    assert "5 Tactics" in banquet.page(banquet.gm)
    assert banquet.page(banquet.ann) == before


def test_each_tactics_point_buys_one_flourish(banquet, dice):
    dice([4, 4, 1])
    banquet.roll()
    form = banquet.buttons(banquet.ann)["add"]
    assert "add" not in banquet.buttons(banquet.ben)
    assert banquet.post(banquet.ben, form.action, do="add", flourish="Mine").status_code == 404
    assert banquet.post(banquet.ann, form.action, do="add", flourish=" ").status_code == 409
    texts = ["<b>A bow</b>", "A wink", "One too many"]
    sent = [banquet.post(banquet.ann, form.action, do="add", flourish=text) for text in texts]
    assert [response.status_code for response in sent] == [204, 204, 404]
    assert reads(banquet, banquet.ben, banquet.last.entry).endswith("“<b>A bow</b>” “A wink”")
    assert banquet.last.entry.followers.count() == 2


def test_tactics_lapse_with_the_next_roll_but_the_gm_can_still_write_one(banquet, dice):
    dice([4, 1, 1], [1, 1, 1])
    banquet.roll()
    first = banquet.last
    banquet.roll()
    assert "add" not in banquet.buttons(banquet.ann)
    form = Page(banquet.get(banquet.gm, banquet.url("entry_tools", first.entry.uid))).form_with(
        "add"
    )
    banquet.post(banquet.gm, form.action, do="add", flourish="With a flourish")
    assert reads(banquet, banquet.ann, first.entry).endswith("“With a flourish”")


def test_preview_and_roll_always_agree(banquet):
    def some(values):
        return st.lists(st.sampled_from(values), unique=True, max_size=3) if values else st.just([])

    @settings(max_examples=30)
    @given(st.data())
    def check(data):
        banquet.settings(tier=data.draw(st.integers(1, 4)), exploding=data.draw(st.booleans()))
        banquet.mark(banquet.samira, *data.draw(some(list(Condition))))
        function = data.draw(st.sampled_from(Function))
        sheet = banquet.sheet(banquet.samira)
        usable = [s.name for s in sheet.specializations if s.function in (function, None)]
        side = {
            "specializations": data.draw(some(usable)),
            "gear": data.draw(some(["Knife", *POISON["gear"]])),
            "passive": data.draw(some(["Soundless step"])),
            "circumstance": data.draw(st.integers(-4, 20)),
        }
        target = data.draw(st.sampled_from(["Easy", "Hard", "Heroic"]))
        terms = {"function": function, "target": target}
        raw = contest_form([banquet.samira], terms, {banquet.samira: side})
        with acting_as(banquet.ann) as act:
            shown = AttemptForm(act.seat, Cast(act.seat), raw)
            resolve(act, AttemptForm(act.seat, Cast(act.seat), raw, strict=True).spec)

        logged = latest_entries(banquet.ann)[0].parts[-1]
        thrown = logged["dice"]
        assert logged["working"] == shown.preview.working
        assert shown.preview.button.split()[1] == str(thrown["count"])
        # The dice that fell, and the successes beyond them, must have had the odds shown.
        successes, _, needed = logged["verdict"].split()[1:]
        hand = Hand(thrown["count"], int(successes) - sum(face >= 5 for face in thrown["faces"]))
        had = odds.chance(hand, int(needed), exploding=thrown.get("explode", False))
        assert shown.preview.chance == had == pytest.approx(logged["chance"], abs=1e-6)

    check()


def test_the_end_of_a_game_session_ends_its_scene(banquet):
    banquet.roll(active=["Strike from the dark"])
    banquet.press(banquet.gm, "round:1")
    assert banquet.sheet(banquet.samira).advantage("Strike from the dark").used
    banquet.end_session("Enough for tonight")
    assert not banquet.sheet(banquet.samira).advantage("Strike from the dark").used
    assert "round:1" in banquet.buttons(banquet.gm)


def test_voiding_a_flourish_gives_its_point_back(banquet, dice):
    dice([4, 1, 1])
    banquet.roll()
    banquet.press(banquet.ann, "add", flourish="The sultan dies")
    assert "add" not in banquet.buttons(banquet.ann)
    banquet.post(
        banquet.gm, banquet.url("entry_tools", banquet.last.entry.followers.get().uid), do="void"
    )
    assert "1 Tactics point from Samira" in banquet.page(banquet.ann)


@pytest.mark.parametrize(
    ("exploding", "before", "after"),
    [(False, "0% to succeed", "had no chance"), (True, "Under 0.1% to", "had less than a 0.1%")],
)
def test_an_impossible_roll_is_told_from_an_unlikely_one(banquet, exploding, before, after):
    banquet.settings(exploding=exploding)
    form = ([banquet.samira], {"function": "fight", "target": "*other", "successes": 20})
    assert f" {before}" in words(banquet.send(banquet.gm, *form, do=""))
    banquet.send(banquet.gm, *form)
    assert after in banquet.page(banquet.ann)
