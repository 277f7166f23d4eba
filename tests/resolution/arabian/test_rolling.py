"""The roll form, against a target."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.arabian.rules.sheet import Condition, Function
from characters.visibility import Cast
from resolution.arabian.rules import odds
from resolution.arabian.rules.dice import Hand
from resolution.contests import actions
from resolution.contests.draft import Draft
from resolution.demo.scripted import contest_form
from rpgtools.campaigns import visible_entries
from rpgtools.campaigns.acts import acting_as
from tests.markup import Page
from tests.table import words

POISON = {"specializations": "Knives", "gear": ["Knife › Concealed", "Knife › Poisoned"]}
WORKING = "Fight 3 + Knives 1 + Knife 1 + Concealed 1 + Poisoned 1 = 7 dice"
LUNGE = "Strike from the dark"


def offered(response, table, name):
    return Page(response).forms[0].options.get(f"{table.samira.uid}-{name}", [])


def test_a_preview_shows_the_working_and_odds_and_logs_nothing(table):
    entries = table.campaign.entries.count()
    said = words(table.roll(do="", **POISON))
    assert WORKING in said and "52.9% to succeed" in said and "Roll 7 dice" in said
    assert table.campaign.entries.count() == entries


def test_a_roll_against_an_open_target_is_logged_at_once(table, dice):
    dice([6, 5, 4, 3, 2, 1, 1, 5])
    table.roll(**POISON)
    for seat in (table.gm, table.ann, table.ben):
        page = table.page(seat)
        assert "Samira: Fight, Hard 3" in page and "Success, 3 of 3 1 Tactics" in page
        assert f"{WORKING} · had a 52.9% chance" in page


def test_only_the_functions_own_specializations_are_offered(table):
    names = offered(table.roll("awareness", do=""), table, "specializations")
    assert names == ["Streetwise", "Danger Sense", "Poisons", "Disguise"]
    assert table.roll("awareness", specializations="Knives").status_code == 422
    assert table.last is None


def test_bonuses_do_not_follow_into_another_function(table):
    form = Page(table.roll(do="", circumstance=2, **POISON)).forms[0]
    changed = table.post(table.ann, form.action, {**form.values, "terms-function": "awareness"})
    assert "Awareness 2 = 2 dice" in words(changed)


def test_an_untrained_item_gives_one_property(table):
    table.alter(table.samira, specializations=())
    assert "Knife" not in offered(table.roll(do=""), table, "gear")
    refused = table.roll(gear=POISON["gear"])
    assert refused.status_code == 422 and "gives one property only" in words(refused)


def test_only_the_gm_allows_a_second_item(table):
    assert "unless the GM allows more" in words(table.roll(gear=["Knife", "Bow"]))
    table.roll(seat=table.gm, gear=["Knife", "Bow"])
    assert "Fight 3 + Knife 1 + Bow 1 = 5 dice" in table.page(table.ben)


def test_the_form_says_when_an_odd_die_is_lost(table):
    assert "8 dice + 1 automatic success; the odd die is lost" in words(
        table.roll(do="", circumstance=8)
    )


def test_same_again_recalculates(table):
    table.roll(active=LUNGE, **POISON)
    table.mark(table.samira, "bruised")
    table.press(table.ann, "again")
    assert "Poisoned 1 − Bruised 2 = 5 dice · had" in table.page(table.ben)


def test_targets_rise_with_the_tier_and_settings_reach_the_dice(table, dice):
    table.settings(tier=2, exploding=False, tactics=False)
    dice([6, 6, 4])
    table.roll()
    page = table.page(table.ann)
    assert "Fight, Hard 4" in page and "Failure, 2 of 4" in page and "Tactics" not in page


@pytest.mark.parametrize("faces", ["6 4 2 6 4", "64264", " 6,4, 2;6 4 ", "٦٤٢٦٤"])
def test_typed_faces_are_scored_and_marked(table, faces):
    table.roll(target="Standard", faces=faces)
    assert "Real dice, typed in Success, 2 of 2 2 Tactics" in table.page(table.ben)
    table.press(table.ann, "again")
    assert table.page(table.ben).count("Real dice, typed in") == 1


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
def test_bad_input_gets_a_field_error_and_is_kept(table, field, value, error):
    refused = table.roll(**{field: value})
    assert refused.status_code == 422 and error in words(refused)
    assert Page(refused).forms[0].values[f"{table.samira.uid}-{field}"] == [value]
    assert table.last is None


def test_what_is_missing_is_named(table):
    assert "Choose a Function" in words(table.roll(""))
    assert "Choose a target" in words(table.roll(target=""))
    assert table.last is None


def test_a_request_arrives_filled_in(table, dice):
    table.ask([table.samira, table.nasrin], {"function": "awareness", "target": "Standard"})
    assert "Awareness, Standard 2" in table.page(table.ann)
    assert "18.5% to succeed" in table.page(table.ann)
    dice([5, 5, 1])
    form = Page(table.get(table.ann, table.url("table"))).form_with("send")
    table.post(
        table.ann,
        form.action,
        form.values,
        do="send",
        **{f"{table.samira.uid}-specializations": "Streetwise"},
    )
    page = table.page(table.gm)
    assert "Success, 2 of 2" in page and "Awareness 2 + Streetwise 1" in page
    assert "Waiting for Nasrin" in page and "Waiting for Samira" not in page


def test_a_hidden_target_shows_the_player_neither_its_number_nor_odds(table, dice):
    terms = {"function": "awareness", "target": "*other", "successes": 17, "secret": True}
    (asked,) = table.ask([table.samira], terms)
    before = table.page(table.ann)
    dice([5, 1])
    table.contest(table.ann, pending=asked)
    after = table.page(table.ann)
    assert "Roll 2 dice" in before and "Failure, 1 success" in after
    assert not any(secret in before + after for secret in ("of 17", "%"))
    assert "Against a target of 17" in table.page(table.gm)


def test_a_player_can_leave_the_target_to_the_gm(table, dice):
    table.roll(target="*gm")
    assert "Waiting for the GM" in table.page(table.ann)
    dice([5, 5, 1])
    table.contest(table.gm, terms={"target": "Easy"}, pending=table.last)
    assert "Success, 2 against 1" in table.page(table.ann)


def test_an_active_advantage_works_once_a_scene(table):
    table.roll(active=LUNGE, passive="Soundless step")
    assert f"Soundless step 1 + {LUNGE} 2 = 6 dice" in table.page(table.ben)
    assert table.roll(active=LUNGE).status_code == 422
    table.scene("The roof")
    assert table.roll(active=LUNGE).status_code == 200
    table.press(table.gm, "refresh")
    assert table.roll(active=LUNGE).status_code == 200
    table.tools(table.last, "void")
    assert not table.sheet(table.samira).advantage(LUNGE).used


def test_a_roll_kept_from_a_player_leaves_no_mark_on_their_table(table, dice):
    table.press(table.gm, "round:1")
    before = table.page(table.ann)
    dice([4, 4, 4, 4, 4])
    table.roll(seat=table.gm, active=LUNGE, more={"audience": "gm"})
    assert "5 Tactics" in table.page(table.gm)
    assert table.page(table.ann) == before


def test_each_tactics_point_buys_one_flourish(table, dice):
    dice([4, 4, 1])
    table.roll()
    form = table.buttons(table.ann)["add"]
    assert "add" not in table.buttons(table.ben)
    assert table.post(table.ben, form.action, do="add", flourish="Mine").status_code == 404
    assert table.post(table.ann, form.action, do="add", flourish=" ").status_code == 409
    texts = ["<b>A bow</b>", "A wink", "One too many"]
    sent = [table.post(table.ann, form.action, do="add", flourish=text) for text in texts]
    assert [response.status_code for response in sent] == [204, 204, 404]
    assert "<b>A bow</b> A flourish on “Samira: Fight, Hard 3" in table.page(table.ben)
    assert table.last.entry.followers.count() == 2


def test_tactics_lapse_with_the_next_roll_but_the_gm_can_still_write_one(table, dice):
    dice([4, 1, 1], [1, 1, 1])
    table.roll()
    first = table.last
    table.roll()
    assert "add" not in table.buttons(table.ann)
    form = Page(table.get(table.gm, table.url("entry_tools", first.entry.uid))).form_with("add")
    table.post(table.gm, form.action, do="add", flourish="With a flourish")
    assert "Samira With a flourish" in table.page(table.ann)


def test_preview_and_roll_always_agree(table):
    def some(values):
        return st.lists(st.sampled_from(values), unique=True, max_size=3) if values else st.just([])

    @settings(max_examples=30)
    @given(st.data())
    def check(data):
        table.settings(tier=data.draw(st.integers(1, 4)), exploding=data.draw(st.booleans()))
        table.mark(table.samira, *data.draw(some(list(Condition))))
        function = data.draw(st.sampled_from(Function))
        sheet = table.sheet(table.samira)
        usable = [s.name for s in sheet.specializations if s.function in (function, None)]
        side = {
            "specializations": data.draw(some(usable)),
            "gear": data.draw(some(["Knife", *POISON["gear"]])),
            "passive": data.draw(some(["Soundless step"])),
            "circumstance": data.draw(st.integers(-4, 20)),
        }
        target = data.draw(st.sampled_from(["Easy", "Hard", "Heroic"]))
        terms = {"function": function, "target": target}
        raw = contest_form([table.samira], terms, {table.samira: side})
        with acting_as(table.ann) as act:
            shown = Draft(act.seat, raw, cast=Cast(act.seat))
            actions.send(act, Draft(act.seat, raw, strict=True))

        logged = visible_entries.latest(table.ann, 1)[0].parts[-1]
        thrown = logged["dice"]
        assert logged["working"] == shown.preview.working
        assert shown.preview.button.split()[1] == str(thrown["count"])
        # The dice that fell, and the successes beyond them, must have had the odds shown.
        successes, _, needed = logged["verdict"].split()[1:]
        hand = Hand(thrown["count"], int(successes) - sum(face >= 5 for face in thrown["faces"]))
        had = odds.chance(hand, int(needed), exploding=thrown.get("explode", False))
        assert shown.preview.chance == had == pytest.approx(logged["chance"], abs=1e-6)

    check()


def test_the_end_of_a_game_session_ends_its_scene(table):
    table.roll(active=["Strike from the dark"])
    table.press(table.gm, "round:1")
    assert table.sheet(table.samira).advantage("Strike from the dark").used
    table.end_session("Enough for tonight")
    assert not table.sheet(table.samira).advantage("Strike from the dark").used
    assert "round:1" in table.buttons(table.gm)


def test_voiding_a_flourish_gives_its_point_back(table, dice):
    dice([4, 1, 1])
    table.roll()
    table.press(table.ann, "add", flourish="The sultan dies")
    assert "add" not in table.buttons(table.ann)
    table.post(table.gm, table.url("entry_tools", table.last.entry.followers.get().uid), do="void")
    assert "1 Tactics from Samira" in table.page(table.ann)
