"""Recovery, treatment and rest at the table."""

from tests.markup import Page
from tests.table import words

THREE = [6, 6, 5]


def test_recover_shows_its_chance_and_clears_the_worst_wound_on_success(table, dice):
    table.mark(table.samira, "bruised", "injured")
    page = table.page(table.ann)
    assert "Recover Samira from Injured · 0.9%" in page and "from Bruised" not in page
    dice([5], THREE)
    table.press(table.ann, "roll")
    assert table.marked(table.samira) == {"bruised", "injured"}
    table.press(table.ann, "roll")
    assert table.marked(table.samira) == {"bruised"}
    page = table.page(table.ben)
    assert "Samira tries to shed Injured" in page and "Samira is no longer Injured" in page


def test_shedding_bruised_while_injured_is_refused(table):
    table.mark(table.samira, "bruised", "injured")
    button = f"roll:{table.samira.uid}:*mend:bruised:"
    refused = table.post(table.ann, table.url("arabian:mend"), do=button)
    assert refused.status_code == 409 and "worse wound must come off first" in words(refused)
    assert table.roll(target="*mend:bruised:").status_code == 422
    assert table.last is None


def test_nobody_rolls_for_another_players_character(table):
    table.mark(table.samira, "tired")
    button = f"roll:{table.samira.uid}:*mend:tired:"
    assert table.post(table.ben, table.url("arabian:mend"), do=button).status_code == 409
    assert table.post(table.gm, table.url("arabian:mend"), do=button).status_code == 204


def test_three_successes_at_any_tier_and_the_kinder_setting(table, dice):
    table.settings(tier=3, penalties_on_recovery=False)
    table.mark(table.samira, "dying")
    assert "Constitution 2 + Recover 1 = 3 dice" in table.page(table.ann)
    dice([5, 5, 5])
    table.press(table.ann, "roll")
    assert table.marked(table.samira) == set()


def test_a_recovery_can_be_added_to_in_the_roll_form(table):
    table.mark(table.samira, "tired")
    form = Page(table.press(table.ann, "adjust")).forms[0]
    typed = {f"{table.samira.uid}-circumstance": 1, f"{table.samira.uid}-faces": "5 5 5 1"}
    table.post(table.ann, form.action, {**form.values, **typed}, do="send")
    assert "Constitution 2 + Stamina 1 + Circumstance 1" in table.page(table.ben)
    assert table.marked(table.samira) == set()


def test_an_ally_treats_with_their_kit(table, dice):
    table.mark(table.samira, "tired", "bruised")
    page = table.page(table.ben)
    assert "Academics 3 + Medicine 1 + Physician's Kit 1 + Salves 1 + Bandages 1" in page
    assert "Treat Samira for Bruised, as Nasrin · 52.9%" in page and "for Tired" not in page
    dice([5, 5, 5, 1, 1, 1, 1])
    table.press(table.ben, "roll")
    assert table.marked(table.samira) == {"tired"}
    assert "Nasrin treats Samira, who is Bruised" in table.page(table.ann)


def test_the_right_one_of_two_namesakes_is_treated(table, dice):
    guards = [table.quick("Guard"), table.quick("Guard")]
    for character in (*guards, table.quick("Vessarine", hidden=True)):
        table.mark(character, "sick")
    assert table.page(table.ben).count("treated by") == 2
    dice([5, 5, 5, 1, 1, 1, 1])
    table.press(table.ben, f"roll:{table.nasrin.uid}:*mend:sick:2")
    assert [table.marked(guard) for guard in guards] == [{"sick"}, set()]


def test_a_blind_recovery_waits_for_the_gm(table, dice):
    table.mark(table.samira, "bruised")
    dice(THREE)
    table.roll("", "*mend:bruised:", more={"blind": True})
    assert table.marked(table.samira) == {"bruised"}
    table.press(table.gm, "confirm:bruised")
    assert table.marked(table.samira) == set()


def test_a_ruling_or_a_void_moves_the_box_with_it(table, dice):
    table.mark(table.samira, "bruised")
    dice([1])
    table.press(table.ann, "roll")
    table.tools(table.last, "rule:success")
    assert table.marked(table.samira) == set()
    redo = table.tools(table.last, "redo")
    assert table.marked(table.samira) == {"bruised"}
    assert "Shed Bruised" in words(redo)


def test_rest(table):
    table.mark(table.samira, "tired", "angry", "sick", "bruised")
    table.mark(table.nasrin, "confused", "paralyzed", "bruised", "injured")
    table.mark(table.envoy, "tired")
    assert table.post(table.ann, table.url("arabian:pace"), do="rest").status_code == 403
    table.press(table.gm, "rest")
    assert table.marked(table.samira) == {"sick"}
    assert table.marked(table.nasrin) == {"bruised", "injured"}
    assert table.marked(table.envoy) == {"tired"}
    assert "Samira is no longer Tired, Angry or Bruised" in table.page(table.ben)
