import pytest

from resolution.contests import rulings
from resolution.notamber.models import Twist
from tests.table import words

WIN, LOSE = {"stats": "fire"}, {"difficulty": "other", "number": 30}
BUTTON = "Roll the twist"


def twist_of(contest):
    return Twist.objects.get(side=contest.sides.first())


def press(table, seat, contest, do, **data):
    return table.post(seat, table.url("notamber:twist", twist_of(contest).uid), data, do=do)


def rolled(table, dice, faces, approach=WIN, **more):
    contest = table.attempt(approach, {"call": True}, **more)
    dice(faces)
    press(table, table.ann, contest, "roll")
    return contest


def test_only_the_gms_call_gives_the_player_the_button(table):
    contest = table.attempt(WIN)
    assert BUTTON not in table.page(table.ann)
    assert press(table, table.ann, contest, "roll").status_code == 404
    assert press(table, table.ann, contest, "call").status_code == 404
    press(table, table.gm, contest, "call")
    assert BUTTON in table.page(table.ann)
    assert BUTTON not in table.page(table.ben)
    assert press(table, table.ben, contest, "roll").status_code == 404
    assert press(table, table.ann, contest, "pass").status_code == 403
    press(table, table.gm, contest, "pass")
    assert BUTTON not in table.page(table.ann)


def test_a_success_then_minus_two_is_still_a_success(table, dice):
    contest = rolled(table, dice, [1, 1], goal="Pass unseen")
    assert contest.sides.get().outcome == "success"
    assert "Success …with a major complication" in table.page(table.ben)
    assert "Pass unseen" not in table.page(table.ben)
    page = table.page(table.gm)
    assert "Their goal: Pass unseen" in page
    assert "It must not undo their goal" in page


def test_a_twist_is_written_now_or_later_and_once(table, dice):
    contest = rolled(table, dice, [1, 1])
    press(table, table.gm, contest, "later")
    table.attempt(WIN)
    assert "Open twist · −2" in table.page(table.gm)
    assert "Write the twist" in words(press(table, table.gm, contest, "write", words=" "))
    press(table, table.gm, contest, "write", words="<b>Hounds</b>", shape="Force")
    assert "Major complication Force <b>Hounds</b>" in table.page(table.ben)
    assert "Open twist" not in table.page(table.gm)
    assert press(table, table.gm, contest, "write", words="Again").status_code == 409


def test_no_twist_is_left_open_by_a_zero_or_one_told_aloud(table, dice):
    rolled(table, dice, [1, 3])
    assert "…as expected" in table.page(table.ben)
    press(table, table.gm, rolled(table, dice, [3, 2]), "drop")
    assert "…with a minor opportunity" in table.page(table.ben)
    assert "Open twist" not in table.page(table.gm)


def test_the_dice_fall_once(table, dice):
    contest = rolled(table, dice, [3, 3])
    assert press(table, table.ann, contest, "roll").status_code == 404
    for do in ("roll", "call", "typed"):
        assert press(table, table.gm, contest, do).status_code == 409
    assert table.campaign.entries.filter(kind="notamber.roll").count() == 1


def test_a_roll_on_a_failure_needs_the_option(table, dice):
    contest = table.attempt(WIN, {**LOSE, "call": True})
    assert BUTTON not in table.page(table.ann)
    assert "Tamsin did not succeed" in words(press(table, table.gm, contest, "call"))
    table.set(roll_on_failure=True)
    press(table, table.gm, contest, "call")
    dice([3, 3])
    press(table, table.ann, contest, "roll")
    assert "Failure …with a major opportunity" in table.page(table.ben)


def test_bad_stuff_prompts_a_roll_even_on_a_failure_and_takes_the_blame(table, dice):
    contest = table.attempt({"descriptors": "Cursed"}, LOSE)
    table.attempt(WIN)
    assert "which calls for a roll" in table.page(table.gm)
    press(table, table.gm, contest, "call")
    dice([1, 2])
    press(table, table.ann, contest, "roll")
    assert "The likely cause is Bad Stuff: Cursed" in table.history(table.ann)
    assert "Cursed" not in table.history(table.ben)


def test_a_power_suggests_a_roll_and_adds_nothing(table):
    table.attempt({**WIN, "powers": "Shadow walk"})
    assert "Fire ♠ = 7; using Shadow walk" in table.history(table.ann)
    assert "which suggests a roll" in table.page(table.gm)


def test_an_earlier_success_keeps_its_roll_in_the_entrys_options(table):
    earlier = table.attempt(WIN)
    table.attempt(WIN, LOSE)
    assert "Call a roll" not in table.page(table.gm)
    tools = table.get(table.gm, table.url("entry_tools", earlier.entry.uid))
    assert "Call a roll for Tamsin" in words(tools)


@pytest.mark.parametrize("secrecy", [{"audience": "gm"}, {"blind": True}])
def test_a_player_who_may_not_know_the_outcome_gets_no_button_and_no_hint(table, dice, secrecy):
    contest = table.attempt(WIN, **secrecy)
    table.ann.refresh_from_db()
    before = table.page(table.ann), table.ann.revision
    press(table, table.gm, contest, "call")
    assert press(table, table.ann, contest, "roll").status_code == 404
    dice([1, 1])
    press(table, table.gm, contest, "roll")
    press(table, table.gm, contest, "write", words="Hounds")
    table.ann.refresh_from_db()
    assert (table.page(table.ann), table.ann.revision) == before
    throw = twist_of(contest).roll.parts.get(rolled=True).data["dice"]
    assert table.campaign.seeds.get(hash=throw["seed"]).for_gm
    table.do(table.gm, rulings.reveal, contest.entry)
    assert "Hounds" in table.history(table.ann)


def test_a_twist_keeps_an_npcs_false_name(table):
    spy = table.npc({"name": "Luke", "tier": 3}, alias="The porter")
    contest = table.contest(table.gm, [spy], {"call": True})
    press(table, table.gm, contest, "typed", first=3, second=3)
    assert "Luke Success Real dice, typed in …with a major" in table.page(table.gm)
    assert "The porter Success Real dice, typed in …with a major" in table.page(table.ann)
    assert spy.uid not in table.get(table.ann, table.url("history")).content.decode()


def test_real_dice_need_both_faces(table):
    contest = table.attempt(WIN, {"call": True})
    for faces in ({"first": 1}, {"first": 1, "second": 6}):
        assert press(table, table.ann, contest, "typed", **faces).status_code == 422
    press(table, table.ann, contest, "typed", first=1, second=2)
    assert "Real dice, typed in …with a minor complication" in table.page(table.ben)


def test_the_call_follows_the_gms_rulings(table):
    tie = table.attempt({"stats": "air"}, {"call": True})
    assert BUTTON not in table.page(table.ann)
    table.do(table.gm, rulings.rule_on, tie, "success")
    assert BUTTON in table.page(table.ann)
    table.do(table.gm, rulings.rule_on, tie, "failure")
    assert BUTTON not in table.page(table.ann)


def test_an_overruled_failure_is_a_success_for_the_roll(table):
    table.attempt(WIN, {**LOSE, "call": True}, winner="success")
    assert BUTTON in table.page(table.ann)


def test_voiding_a_contest_withdraws_its_roll(table):
    contest = table.attempt(WIN, {"call": True})
    table.do(table.gm, rulings.void, contest.entry)
    assert BUTTON not in table.page(table.ann)
    assert "void" in words(press(table, table.gm, contest, "call"))


def test_voiding_a_twist_reopens_it_and_voiding_its_roll_allows_another(table, dice):
    contest = rolled(table, dice, [1, 1])
    press(table, table.gm, contest, "write", words="Hounds")
    table.do(table.gm, rulings.void, twist_of(contest).telling)
    press(table, table.gm, contest, "write", words="Wolves")
    second = twist_of(contest).telling
    table.do(table.gm, rulings.void, twist_of(contest).roll)
    second.refresh_from_db()
    assert second.voided
    assert "Open twist" not in table.page(table.gm)
    press(table, table.gm, contest, "call")
    assert BUTTON in table.page(table.ann)
