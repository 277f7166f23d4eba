"""An Arabian Knights roll means what it meant when it was sent."""

from characters import disclosure, services
from characters.arabian.list_changes import relisted
from characters.arabian.rules.sheet import Condition, Function
from resolution.arabian.rules.pool import Use
from resolution.arabian.spec import Choices, Shed, Terms
from resolution.models import Progress
from rpgtools.campaigns.acts import acting_as
from tests.markup import Page
from tests.resolution.arabian.terms import A_FIGHT, HARD
from tests.table import words


def rename_hard(banquet):
    with acting_as(banquet.gm) as act, relisted(act):
        act.campaign.arabian.targets.filter(name="Hard").update(name="Tough", successes=4)


def answer(banquet, seat, request):
    form = Page(banquet.get(seat, banquet.url("contest", request.uid))).forms[0]
    return banquet.post(seat, form.action, form.values, do="send")


def test_a_request_rolls_against_its_target_after_that_is_renamed(banquet, dice):
    (request,) = banquet.ask([banquet.nasrin], Terms(Function.FIGHT, HARD))
    rename_hard(banquet)
    assert "Roll 1 die" in banquet.page(banquet.ben)
    dice([5])
    answer(banquet, banquet.ben, request)
    assert "Nasrin: Fight, Hard 3" in banquet.history(banquet.ben)
    assert "Failure, 1 of 3" in banquet.history(banquet.ben)


def test_the_gm_acts_for_a_player_against_the_number_that_was_asked(banquet, dice):
    (request,) = banquet.ask([banquet.nasrin], Terms(Function.FIGHT, HARD))
    rename_hard(banquet)
    dice([5])
    answer(banquet, banquet.gm, request)
    assert "Failure, 1 of 3" in banquet.history(banquet.ben)


def test_same_again_meets_a_target_as_it_is_now(banquet):
    banquet.roll()
    banquet.settings(tier=2)
    banquet.press(banquet.ann, "again")
    assert "Fight, Hard 4" in banquet.history(banquet.ann)
    rename_hard(banquet)
    assert "can't be repeated. Choose a target" in words(banquet.press(banquet.ann, "again"))


def test_circumstance_counts_for_one_roll(banquet):
    values = Page(banquet.roll(circumstance=2)).forms[0].values
    assert values[f"{banquet.samira.uid}-circumstance"] == ["0"]
    banquet.press(banquet.ann, "again")
    assert banquet.history(banquet.ann).count("Circumstance 2") == 1


def test_same_again_says_when_a_choice_is_no_longer_on_the_sheet(banquet):
    banquet.roll(gear="Knife")
    banquet.alter(banquet.samira, gear=())
    assert "no item called Knife" in words(banquet.press(banquet.ann, "again"))
    assert banquet.campaign.contests.count() == 1


def test_void_and_redo_keeps_the_pool_and_clears_real_dice(banquet):
    banquet.roll(specializations="Knives", faces="5 5 1 2")
    values = Page(banquet.tools(banquet.last, "redo")).forms[0].values
    assert values[f"{banquet.samira.uid}-specializations"] == ["Knives"]
    assert values[f"{banquet.samira.uid}-faces"] == [""]


def test_the_gm_sees_a_players_real_dice_without_unfolding_anything(banquet):
    sides = {banquet.samira: Choices(faces=(5, 5, 1))}
    attempt = banquet.contest(banquet.ann, [banquet.samira, banquet.envoy], A_FIGHT, sides)
    form = words(banquet.get(banquet.gm, banquet.url("contest", attempt.uid)))
    assert "Samira Fight 3 = 3 dice · real dice: 5 5 1" in form


def test_a_request_carries_the_gms_allowance_of_a_second_item(banquet):
    terms, both = {"function": "fight", "target": "Hard"}, {"gear": ["Knife", "Bow"]}
    banquet.send(banquet.gm, [banquet.samira], terms, {banquet.samira: both}, do="ask")
    answer(banquet, banquet.ann, banquet.last)
    assert "Fight 3 + Knife 1 + Bow 1 = 5 dice" in banquet.history(banquet.ann)


def test_a_challenge_whose_item_has_gone_waits_for_the_gm_who_is_told(banquet):
    sides = {banquet.samira: Choices(gear=(Use("Knife"),))}
    challenge = banquet.contest(banquet.ann, [banquet.samira, banquet.nasrin], A_FIGHT, sides)
    banquet.alter(banquet.samira, gear=())
    assert "Send to the GM" in banquet.page(banquet.ben)
    assert banquet.answer(banquet.ben, challenge).progress == Progress.WAITING
    form = words(banquet.get(banquet.gm, banquet.url("contest", challenge.uid)))
    assert "That is now “no pool (The sheet has no item called Knife)”" in form


def test_an_answer_against_a_retired_opponent_says_so_and_goes_to_the_gm(banquet):
    (request,) = banquet.ask([banquet.samira, banquet.envoy], A_FIGHT)
    with banquet.changing(banquet.envoy) as act:
        services.retire(act, banquet.envoy, retired=True)
    assert "The envoy has left the story." in banquet.page(banquet.ann)
    assert banquet.answer(banquet.ann, request).progress == Progress.WAITING


def test_a_recovery_request_ends_with_its_condition(banquet):
    banquet.mark(banquet.samira, "tired", "sick")
    banquet.ask([banquet.samira], Terms(against=Shed(Condition.TIRED)))
    banquet.mark(banquet.samira, "tired")
    assert "asks you" in banquet.page(banquet.ann)
    banquet.mark(banquet.samira)
    assert "asks you" not in banquet.page(banquet.ann)
    assert "Tired can no longer be shed that way, which ends" in banquet.page(banquet.ann)


def test_a_challenge_whose_pool_has_grown_goes_to_the_gm(banquet):
    challenge = banquet.contest(banquet.ann, [banquet.samira, banquet.nasrin], A_FIGHT)
    ranks = {**banquet.sheet(banquet.samira).functions, Function.FIGHT: 4}
    banquet.alter(banquet.samira, functions=ranks)
    assert banquet.answer(banquet.ben, challenge).progress == Progress.WAITING


def test_same_again_does_not_ignore_real_dice(banquet):
    banquet.roll()
    assert "typed real dice" in words(banquet.roll(do="again", faces="5 5 5"))
    assert banquet.campaign.contests.count() == 1


def test_one_throw_of_real_dice_does_not_meet_two_players(banquet):
    who, typed = [banquet.samira, banquet.nasrin, banquet.envoy], {"faces": "44444"}
    refused = banquet.send(banquet.gm, who, {"function": "fight"}, {banquet.envoy: typed}, do="ask")
    assert "can't meet several players" in words(refused)


def test_a_treatment_outlasts_its_patients_unmasking(banquet):
    banquet.mark(banquet.envoy, "bruised")
    treatment = Terms(against=Shed(Condition.BRUISED, banquet.envoy.public_uid))
    (request,) = banquet.ask([banquet.nasrin], treatment)
    with banquet.changing(banquet.envoy) as act:
        disclosure.unmask(act, banquet.envoy)
    banquet.answer(banquet.ben, request)
    assert "Nasrin treats Harun" in banquet.history(banquet.ben)
