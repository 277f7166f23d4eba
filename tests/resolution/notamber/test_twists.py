from dataclasses import replace

import pytest

from characters.notamber.rules import Stat
from resolution.contests import rulings
from resolution.notamber.models import Twist
from resolution.notamber.prompts import PROMPTS
from resolution.notamber.rules import Approach
from resolution.notamber.spec import Terms
from rpgtools.campaigns import side_scenes
from rpgtools.campaigns.audiences import GM_ONLY
from tests.crawl import body
from tests.factories import NotAmberNPCFactory
from tests.resolution.history.helpers import reads
from tests.table import words

WIN, LOSE = Approach((Stat.FIRE,)), Terms(difficulty=30)
BUTTON = "Roll the twist"


def twist_of(contest):
    return Twist.objects.get(side=contest.sides.first())


def press(castle, seat, contest, do, **data):
    action = {"typed": "roll", "write": "tell", "later": "tell", "drop": "tell"}.get(do, do)
    url = castle.url(f"notamber:{action}_twist", twist_of(contest).uid)
    return castle.post(seat, url, data, do=do)


def rolled(castle, dice, faces, approach=WIN, **more):
    contest = castle.attempt(approach, Terms(call_twist=True), **more)
    dice(faces)
    press(castle, castle.ann, contest, "roll")
    return contest


def test_only_the_gms_call_gives_the_player_the_button(castle):
    contest = castle.attempt(WIN)
    assert BUTTON not in castle.page(castle.ann)
    assert press(castle, castle.ann, contest, "roll").status_code == 404
    assert press(castle, castle.ann, contest, "call").status_code == 403
    press(castle, castle.gm, contest, "call")
    assert BUTTON in castle.page(castle.ann)
    assert BUTTON not in castle.page(castle.ben)
    assert press(castle, castle.ben, contest, "roll").status_code == 404
    assert press(castle, castle.ann, contest, "pass").status_code == 403
    press(castle, castle.gm, contest, "pass")
    assert BUTTON not in castle.page(castle.ann)


def test_a_success_then_minus_two_is_still_a_success(castle, dice):
    contest = rolled(castle, dice, [1, 1], goal="Pass unseen")
    assert contest.sides.get().outcome == "success"
    said = reads(castle, castle.ben, contest.entry)
    assert "Success" in said.partition("…with a major complication")[0]
    assert said.endswith("…with a major complication The GM has a twist to tell.")
    page = castle.page(castle.gm)
    assert "Their goal: Pass unseen" in page
    assert "It must not undo their goal" in page


def test_a_twist_is_written_now_or_later_and_once(castle, dice):
    contest = rolled(castle, dice, [1, 1])
    press(castle, castle.gm, contest, "later")
    castle.attempt(WIN)
    assert "Open twist · −2" in castle.page(castle.gm)
    assert "Write the twist" in words(press(castle, castle.gm, contest, "write", words=" "))
    press(castle, castle.gm, contest, "write", words="<b>Hounds</b>", shape="Force")
    said = reads(castle, castle.ben, contest.entry)
    assert said.endswith("…with a major complication Force <b>Hounds</b>")
    assert "Open twist" not in castle.page(castle.gm)
    assert press(castle, castle.gm, contest, "write", words="Again").status_code == 409


def test_no_twist_is_left_open_by_a_zero_or_one_told_aloud(castle, dice):
    rolled(castle, dice, [1, 3])
    assert "…as expected" in castle.page(castle.ben)
    press(castle, castle.gm, rolled(castle, dice, [3, 2]), "drop")
    assert "…with a minor opportunity" in castle.page(castle.ben)
    assert "Open twist" not in castle.page(castle.gm)


def test_the_dice_fall_once(castle, dice):
    contest = rolled(castle, dice, [3, 3])
    assert press(castle, castle.ann, contest, "roll").status_code == 404
    for do in ("roll", "call", "typed"):
        assert press(castle, castle.gm, contest, do).status_code == 409
    assert castle.campaign.entries.filter(kind="notamber.roll").count() == 1


def test_a_roll_on_a_failure_needs_the_option(castle, dice):
    contest = castle.attempt(WIN, replace(LOSE, call_twist=True))
    assert BUTTON not in castle.page(castle.ann)
    assert "Tamsin did not succeed" in words(press(castle, castle.gm, contest, "call"))
    castle.set(roll_on_failure=True)
    press(castle, castle.gm, contest, "call")
    dice([3, 3])
    press(castle, castle.ann, contest, "roll")
    assert "Failure …with a major opportunity" in castle.page(castle.ben)


def test_bad_stuff_prompts_a_roll_even_on_a_failure_and_takes_the_blame(castle, dice):
    contest = castle.attempt(Approach(descriptors=("Cursed",)), LOSE)
    castle.attempt(WIN)
    assert "which calls for a roll" in castle.page(castle.gm)
    press(castle, castle.gm, contest, "call")
    dice([1, 2])
    press(castle, castle.ann, contest, "roll")
    assert "The likely cause is Bad Stuff: Cursed" in castle.history(castle.ann)
    assert "Cursed" not in castle.history(castle.ben)


def test_a_power_suggests_a_roll_and_adds_nothing(castle):
    castle.attempt(replace(WIN, powers=("Shadow walk",)))
    assert "Fire ♠ = 7; using Shadow walk" in castle.history(castle.ann)
    assert "which suggests a roll" in castle.page(castle.gm)


def test_an_earlier_success_keeps_its_roll_in_the_entrys_options(castle):
    earlier = castle.attempt(WIN)
    castle.attempt(WIN, LOSE)
    assert "Call a roll" not in castle.page(castle.gm)
    tools = castle.get(castle.gm, castle.url("entry_tools", earlier.entry.uid))
    assert "Call a roll for Tamsin" in words(tools)


@pytest.mark.parametrize("secrecy", [{"audience": GM_ONLY}, {"blind": True}])
def test_a_player_who_may_not_know_the_outcome_gets_no_button_and_no_hint(castle, dice, secrecy):
    contest = castle.attempt(WIN, **secrecy)
    castle.ann.refresh_from_db()
    before = castle.page(castle.ann), castle.ann.revision
    press(castle, castle.gm, contest, "call")
    assert press(castle, castle.ann, contest, "roll").status_code == 404
    dice([1, 1])
    press(castle, castle.gm, contest, "roll")
    press(castle, castle.gm, contest, "write", words="Hounds")
    castle.ann.refresh_from_db()
    assert (castle.page(castle.ann), castle.ann.revision) == before
    throw = twist_of(contest).roll.parts.get(rolled=True).data["dice"]
    assert castle.campaign.seeds.get(hash=throw["seed"]).for_gm
    castle.do(castle.gm, rulings.reveal, contest.entry)
    assert "Hounds" in castle.history(castle.ann)


def test_a_twist_keeps_an_npcs_false_name(castle):
    spy = NotAmberNPCFactory(campaign=castle.campaign, name="Luke", tier=3, alias="The porter")
    contest = castle.contest(castle.gm, [spy], Terms(call_twist=True))
    press(castle, castle.gm, contest, "typed", first=3, second=3)
    assert "Luke makes an attempt Success Real dice, typed in …with a major" in castle.page(
        castle.gm
    )
    assert "The porter makes an attempt Success Real dice, typed in …with a major" in castle.page(
        castle.ann
    )
    assert spy.uid not in castle.get(castle.ann, castle.url("history")).content.decode()


def test_real_dice_need_both_faces(castle):
    contest = castle.attempt(WIN, Terms(call_twist=True))
    for faces in ({"first": 1}, {"first": 1, "second": 6}):
        assert press(castle, castle.ann, contest, "typed", **faces).status_code == 422
    press(castle, castle.ann, contest, "typed", first=1, second=2)
    assert "Real dice, typed in …with a minor complication" in castle.page(castle.ben)


def test_the_call_follows_the_gms_rulings(castle):
    tie = castle.attempt(Approach((Stat.AIR,)), Terms(call_twist=True))
    assert BUTTON not in castle.page(castle.ann)
    castle.do(castle.gm, rulings.rule_on, tie, "success")
    assert BUTTON in castle.page(castle.ann)
    castle.do(castle.gm, rulings.rule_on, tie, "failure")
    assert BUTTON not in castle.page(castle.ann)


def test_an_overruled_failure_is_a_success_for_the_roll(castle):
    castle.attempt(WIN, replace(LOSE, call_twist=True), ruling="success")
    assert BUTTON in castle.page(castle.ann)


def test_voiding_a_contest_withdraws_its_roll(castle):
    contest = castle.attempt(WIN, Terms(call_twist=True))
    castle.do(castle.gm, rulings.void, contest.entry)
    assert BUTTON not in castle.page(castle.ann)
    assert "void" in words(press(castle, castle.gm, contest, "call"))


def test_voiding_a_twist_reopens_it_and_voiding_its_roll_allows_another(castle, dice):
    contest = rolled(castle, dice, [1, 1])
    press(castle, castle.gm, contest, "write", words="Hounds")
    castle.do(castle.gm, rulings.void, twist_of(contest).telling)
    press(castle, castle.gm, contest, "write", words="Wolves")
    second = twist_of(contest).telling
    castle.do(castle.gm, rulings.void, twist_of(contest).roll)
    second.refresh_from_db()
    assert second.voided
    assert "Open twist" not in castle.page(castle.gm)
    press(castle, castle.gm, contest, "call")
    assert BUTTON in castle.page(castle.ann)


def test_a_page_left_open_from_the_first_release_still_calls_a_roll(castle):
    contest = castle.attempt(WIN)
    castle.post(castle.gm, castle.url("notamber:twist", twist_of(contest).uid), do="call")
    assert BUTTON in castle.page(castle.ann)


def recap(castle):
    return body(castle.get(castle.ben, castle.url("recap_markdown")))


@pytest.mark.parametrize("do", ["drop", "write"])
def test_a_recap_promises_a_twist_only_until_it_is_told(castle, dice, do):
    contest = rolled(castle, dice, [1, 1])
    assert "The success stands. The GM has a twist to tell." in recap(castle)
    press(castle, castle.gm, contest, do, words="Hounds")
    assert "The success stands." in recap(castle)
    assert "twist to tell" not in recap(castle)


def test_a_twist_roll_repeats_the_result_that_stands(castle, dice):
    contest = rolled(castle, dice, [1, 1])
    castle.do(castle.gm, rulings.rule_on, contest, "failure")
    assert "success" not in recap(castle).lower()
    assert "Nothing matches" in castle.history(castle.ben, q="success")
    castle.do(castle.gm, rulings.void, contest.entry.followers.get(kind="ruling"))
    assert "The success stands." in recap(castle)


@pytest.mark.parametrize("faces", [[1, 1], [1, 2], [3, 2], [3, 3]])
def test_every_twist_offers_the_gm_a_few_steady_prompts_for_its_result(castle, dice, faces):
    rolled(castle, dice, faces)

    def offered(seat):
        page = castle.page(seat)
        return [(total, each) for total, some in PROMPTS.items() for each in some if each in page]

    first = offered(castle.gm)
    assert [total for total, _ in first] == [sum(faces) - 4] * 3
    assert offered(castle.gm) == first
    assert offered(castle.ann) == []


def test_a_roll_in_a_side_scene_is_the_gms_once_its_player_has_left(castle):
    gm = castle.inside(castle.side_scene("The cellar", castle.ann), castle.gm)
    contest = castle.contest(gm, [castle.tamsin], None, {castle.tamsin: WIN})
    press(castle, castle.gm, contest, "call")
    assert BUTTON in castle.page(castle.ann)
    castle.do(gm, side_scenes.remove_member, castle.ann)
    for do in ("pass", "call"):
        assert BUTTON not in castle.page(castle.ann)
        press(castle, castle.gm, contest, do)
    assert BUTTON not in castle.page(castle.ann)
    press(castle, castle.gm, contest, "roll")
    assert not castle.campaign.entries.get(kind="notamber.roll").readers.exists()
