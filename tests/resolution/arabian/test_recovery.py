"""Recovery, treatment and rest at the table."""

from tests.factories import ArabianNPCFactory
from tests.markup import Page
from tests.table import words

THREE = [6, 6, 5]


def test_recover_shows_its_chance_and_clears_the_worst_wound_on_success(banquet, dice):
    banquet.mark(banquet.samira, "bruised", "injured")
    page = banquet.page(banquet.ann)
    assert "Recover Samira from Injured · 0.9%" in page
    assert "from Bruised" not in page
    dice([5], THREE)
    banquet.press(banquet.ann, "roll")
    assert banquet.marked(banquet.samira) == {"bruised", "injured"}
    banquet.press(banquet.ann, "roll")
    assert banquet.marked(banquet.samira) == {"bruised"}
    page = banquet.page(banquet.ben)
    assert "Samira tries to shed Injured" in page
    assert "Samira is no longer Injured" in page


def test_shedding_bruised_while_injured_is_refused(banquet):
    banquet.mark(banquet.samira, "bruised", "injured")
    button = f"roll:{banquet.samira.uid}:*shed:bruised:"
    refused = banquet.post(banquet.ann, banquet.url("arabian:remedy"), do=button)
    assert refused.status_code == 409
    assert "worse wound must come off first" in words(refused)
    assert banquet.roll(target="*shed:bruised:").status_code == 422
    assert banquet.last is None


def test_nobody_rolls_for_another_players_character(banquet):
    banquet.mark(banquet.samira, "tired")
    button = f"roll:{banquet.samira.uid}:*shed:tired:"
    assert banquet.post(banquet.ben, banquet.url("arabian:remedy"), do=button).status_code == 409
    assert banquet.post(banquet.gm, banquet.url("arabian:remedy"), do=button).status_code == 204


def test_three_successes_at_any_tier_and_the_kinder_setting(banquet, dice):
    banquet.settings(tier=3, penalties_on_recovery=False)
    banquet.mark(banquet.samira, "dying")
    assert "Constitution 2 + Recover 1 = 3 dice" in banquet.page(banquet.ann)
    dice([5, 5, 5])
    banquet.press(banquet.ann, "roll")
    assert banquet.marked(banquet.samira) == set()


def test_a_recovery_can_be_added_to_in_the_roll_form(banquet):
    banquet.mark(banquet.samira, "tired")
    form = Page(banquet.press(banquet.ann, "adjust")).forms[0]
    typed = {f"{banquet.samira.uid}-circumstance": 1, f"{banquet.samira.uid}-faces": "5 5 5 1"}
    banquet.post(banquet.ann, form.action, {**form.values, **typed}, do="send")
    assert "Constitution 2 + Stamina 1 + Circumstance 1" in banquet.page(banquet.ben)
    assert banquet.marked(banquet.samira) == set()


def test_an_ally_treats_with_their_kit(banquet, dice):
    banquet.mark(banquet.samira, "tired", "bruised")
    page = banquet.page(banquet.ben)
    assert "Academics 3 + Medicine 1 + Physician's Kit 1 + Salves 1 + Bandages 1" in page
    assert "Treat Samira for Bruised, as Nasrin · 52.9%" in page
    assert "for Tired" not in page
    dice([5, 5, 5, 1, 1, 1, 1])
    banquet.press(banquet.ben, "roll")
    assert banquet.marked(banquet.samira) == {"tired"}
    assert "Nasrin treats Samira, who is Bruised" in banquet.page(banquet.ann)


def test_the_right_one_of_two_namesakes_is_treated(banquet, dice):
    guards = ArabianNPCFactory.create_batch(2, campaign=banquet.campaign, name="Guard")
    spy = ArabianNPCFactory(campaign=banquet.campaign, name="Vessarine", hidden=True)
    for character in (*guards, spy):
        banquet.mark(character, "sick")
    assert banquet.page(banquet.ben).count("treated by") == 2
    dice([5, 5, 5, 1, 1, 1, 1])
    banquet.press(banquet.ben, f"roll:{banquet.nasrin.uid}:*shed:sick:{guards[1].uid}")
    assert [banquet.marked(guard) for guard in guards] == [{"sick"}, set()]


def test_a_blind_recovery_waits_for_the_gm(banquet, dice):
    banquet.mark(banquet.samira, "bruised")
    dice(THREE)
    banquet.roll("", "*shed:bruised:", more={"blind": True})
    assert banquet.marked(banquet.samira) == {"bruised"}
    banquet.press(banquet.gm, "confirm:bruised")
    assert banquet.marked(banquet.samira) == set()


def test_a_ruling_or_a_void_moves_the_box_with_it(banquet, dice):
    banquet.mark(banquet.samira, "bruised")
    dice([1])
    banquet.press(banquet.ann, "roll")
    banquet.tools(banquet.last, "rule:success")
    assert banquet.marked(banquet.samira) == set()
    redo = banquet.tools(banquet.last, "redo")
    assert banquet.marked(banquet.samira) == {"bruised"}
    assert "Shed Bruised" in words(redo)


def test_rest(banquet):
    banquet.mark(banquet.samira, "tired", "angry", "sick", "bruised")
    banquet.mark(banquet.nasrin, "confused", "paralyzed", "bruised", "injured")
    banquet.mark(banquet.envoy, "tired")
    assert banquet.post(banquet.ann, banquet.url("arabian:rest")).status_code == 403
    banquet.press(banquet.gm, "rest")
    assert banquet.marked(banquet.samira) == {"sick"}
    assert banquet.marked(banquet.nasrin) == {"bruised", "injured"}
    assert banquet.marked(banquet.envoy) == {"tired"}
    assert "Samira is no longer Tired, Angry or Bruised" in banquet.page(banquet.ben)


def test_the_panel_is_unfolded_for_the_hurt_and_for_a_healer(banquet):
    def unfolded(seat):
        page = banquet.get(seat, banquet.url("table")).text
        return page.split('id="remedies"')[1].split("<summary")[0].count("<details open") == 1

    banquet.mark(banquet.nasrin, "bruised")
    assert (unfolded(banquet.ann), unfolded(banquet.ben)) == (False, True)
    banquet.mark(banquet.samira, "bruised")
    assert (unfolded(banquet.ann), unfolded(banquet.gm)) == (True, False)
