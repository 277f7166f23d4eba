"""Opposed rolls, harm and rounds."""

from characters import services
from characters.arabian.rules.sheet import Condition, Function
from resolution.arabian import rounds
from resolution.arabian.spec import WOUND, Choices, Terms
from resolution.history.names import known_characters
from resolution.history.searching import Search
from resolution.history.tally import Tally
from resolution.models import Progress
from rpgtools.campaigns import read_marks, seating, unread
from tests.factories import ArabianNPCFactory
from tests.markup import Page
from tests.resolution.arabian.terms import A_FIGHT, EASY, HARD, HEROIC
from tests.resolution.history.helpers import reads
from tests.table import words

FIGHT = {"function": "fight"}
MISSES = [1] * 5


def test_the_gm_rolls_a_pc_against_an_npc_in_one_step(banquet, dice):
    pair = [banquet.samira, banquet.envoy]
    assert "Samira wins" in words(banquet.send(banquet.gm, pair, FIGHT, do=""))
    dice([5, 5, 1], [5, 2, 2, 2, 2])
    banquet.send(banquet.gm, pair, FIGHT)
    assert "Fight (at their job) 5 = 5 dice" in banquet.page(banquet.gm)
    page = banquet.get(banquet.ann, banquet.url("table"))
    assert "Samira wins, 2 to 1" in words(page)
    assert "Fight 3 = 3 dice" in words(page)
    for secret in ("Harun", "5 dice", "5, 2, 2", "had a"):
        assert secret not in page.content.decode()


def test_what_the_cards_show_of_a_fight_is_never_unread(banquet):
    read_marks.start_read(banquet.ben)
    banquet.do(banquet.gm, rounds.begin, 1)
    banquet.mark(banquet.samira, Condition.BRUISED)
    banquet.do(banquet.gm, rounds.put_out, banquet.samira, out=True)
    assert "Samira is out of the fight" in banquet.page(banquet.ben)
    assert unread.of(banquet.ben).label == ""
    banquet.contest(banquet.gm, [banquet.samira, banquet.envoy], A_FIGHT)
    assert unread.of(banquet.ben).label == "1"


def test_an_open_roll_shows_the_npcs_pool(banquet):
    sides = {banquet.envoy: Choices(Function.AWARENESS, at_job=False, openly=True)}
    banquet.contest(banquet.gm, [banquet.samira, banquet.envoy], A_FIGHT, sides)
    assert "Awareness (otherwise) 3 = 3 dice" in banquet.page(banquet.ben)


def test_a_players_contest_against_an_npc_goes_to_the_gm_without_odds(banquet, dice):
    pair = [banquet.samira, banquet.envoy]
    said = words(banquet.send(banquet.ann, pair, FIGHT, do=""))
    assert "Send to the GM" in said
    assert "%" not in said
    attempt = banquet.contest(
        banquet.ann, pair, A_FIGHT, {banquet.samira: Choices(aim=Condition.PARALYZED)}
    )
    assert attempt.progress == Progress.WAITING
    assert "An attack with Fight, aiming for Paralyzed" in banquet.page(banquet.gm)
    dice([5, 5, 1], MISSES)
    banquet.settle(attempt)
    assert "Samira attacks The envoy" in banquet.page(banquet.ben)
    assert "Samira beat Harun by 2" in banquet.page(banquet.gm)
    assert banquet.marked(banquet.envoy) == set()
    banquet.press(banquet.gm, "confirm:paralyzed")
    assert banquet.marked(banquet.envoy) == {"paralyzed"}
    assert "The envoy is Paralyzed: −2 Coordination and Fight" in banquet.page(banquet.ben)


def test_a_request_against_a_hidden_npc_looks_like_one_against_a_hidden_target(banquet):
    spy = ArabianNPCFactory(campaign=banquet.campaign, name="Vessarine", hidden=True)
    (asked,) = banquet.ask([banquet.samira, spy], A_FIGHT, {spy: Choices(aim=WOUND, openly=True)})
    against_spy = banquet.page(banquet.ann)
    banquet.post(banquet.gm, banquet.url("contest", asked.uid), do="withdraw")
    banquet.ask([banquet.samira], Terms(Function.FIGHT, HARD, secret=True))
    assert "Roll 3 dice" in against_spy
    assert banquet.page(banquet.ann) == against_spy


def test_each_player_builds_their_own_pool(banquet, dice):
    knives = {banquet.samira: Choices(specializations=("Knives",))}
    challenge = banquet.contest(banquet.ann, [banquet.samira, banquet.nasrin], A_FIGHT, knives)
    assert "Waiting for Nasrin" in banquet.page(banquet.ann)
    answer = {banquet.nasrin: {"function": "awareness", "specializations": "Insight"}}
    said = words(banquet.send(banquet.ben, sides=answer, pending=challenge, do=""))
    assert "Awareness 3 + Insight 1 = 4 dice" in said
    assert "% to win" in said
    dice([5, 1, 1, 1], [5, 5, 1, 1])
    banquet.send(banquet.ben, sides=answer, pending=challenge)
    assert "Nasrin wins, 2 to 1" in banquet.page(banquet.ann)


def test_a_private_sheet_gives_its_opponent_no_odds(banquet):
    banquet.campaign.open_sheets = False
    banquet.campaign.save(update_fields=["open_sheets"])
    challenge = banquet.contest(banquet.ann, [banquet.samira, banquet.nasrin], A_FIGHT)
    assert "Roll 1 die" in banquet.page(banquet.ben)
    assert "%" not in banquet.page(banquet.ben)
    banquet.answer(banquet.ben, challenge)
    assert "3 dice" not in banquet.page(banquet.ben)
    assert "%" not in banquet.page(banquet.ben)


def test_the_gm_can_act_for_a_challenged_player(banquet, dice):
    challenge = banquet.contest(banquet.ann, [banquet.samira, banquet.nasrin], A_FIGHT)
    dice([5, 1, 1], [1])
    banquet.settle(challenge)
    assert "Samira wins, 1 to 0" in banquet.page(banquet.ben)


def test_three_are_ranked_but_cannot_all_attack(banquet, dice):
    three = [banquet.samira, banquet.nasrin, banquet.envoy]
    refused = banquet.send(banquet.gm, three, FIGHT, {each: {"aim": "wound"} for each in three})
    assert refused.status_code == 422
    assert "Choose who defends" in words(refused)
    dice([5, 1, 1], [1], [5, 5, 1, 1, 1])
    banquet.contest(banquet.gm, three, A_FIGHT)
    assert "1. The envoy 2. Samira 3. Nasrin" in banquet.page(banquet.ann)


def test_only_the_attackers_win_harms(banquet, dice):
    dice([1, 1, 1], [5] * 5, [1, 1, 1], MISSES)
    banquet.attack(banquet.samira, banquet.envoy)
    tie = banquet.attack(banquet.samira, banquet.envoy)
    assert "Apply" not in banquet.page(banquet.gm)
    banquet.tools(tie, f"rule:{banquet.samira.uid}")
    assert "Samira beat Harun by your ruling That is Bruised" in banquet.page(banquet.gm)


def test_a_wound_marks_the_milder_boxes_and_a_void_puts_them_back(banquet, dice):
    banquet.mark(banquet.samira, "tired")
    dice([5, 5, 5, 1, 1], [1, 1, 1])
    blow = banquet.attack(banquet.envoy, banquet.samira)
    assert not any(button.startswith("confirm") for button in banquet.buttons(banquet.ann))
    form = banquet.buttons(banquet.gm)["confirm:injured"]
    assert banquet.post(banquet.ann, form.action, do="confirm:injured").status_code == 403
    banquet.post(banquet.gm, form.action, do="confirm:injured")
    assert banquet.marked(banquet.samira) == {"tired", "bruised", "injured"}
    assert banquet.post(banquet.gm, form.action, do="confirm:injured").status_code == 409
    banquet.tools(blow, "void")
    assert banquet.marked(banquet.samira) == {"tired"}


def test_a_second_waiting_wound_is_worse_than_the_first(banquet, dice):
    dice([5, 1, 1], MISSES, [5, 1, 1], MISSES)
    banquet.attack(banquet.samira, banquet.envoy)
    banquet.attack(banquet.samira, banquet.envoy)
    forms = Page(banquet.get(banquet.gm, banquet.url("table"))).forms
    first, second = (form for form in forms if "confirm:bruised" in form.buttons)
    banquet.post(banquet.gm, first.action, do="confirm:bruised")
    assert banquet.post(banquet.gm, second.action, do="confirm:bruised").status_code == 409
    banquet.press(banquet.gm, "confirm:injured")
    assert banquet.marked(banquet.envoy) == {"bruised", "injured"}


def test_skipping_or_voiding_withdraws_the_proposal(banquet, dice):
    dice([5, 1, 1], MISSES, [5, 1, 1], MISSES)
    banquet.attack(banquet.samira, banquet.envoy)
    banquet.press(banquet.gm, "skip")
    banquet.tools(banquet.attack(banquet.samira, banquet.envoy), "void")
    assert "Apply" not in banquet.page(banquet.gm)
    assert banquet.marked(banquet.envoy) == set()


def test_rounds_tick_who_has_acted(banquet):
    spy = ArabianNPCFactory(campaign=banquet.campaign, name="Vessarine", hidden=True)
    banquet.press(banquet.gm, "round:1")
    banquet.attack(banquet.envoy, banquet.nasrin)
    banquet.roll()
    (asked,) = banquet.ask([banquet.nasrin], Terms(Function.FIGHT, EASY))
    banquet.answer(banquet.ben, asked)
    banquet.post(banquet.gm, banquet.url("arabian:mark_turn"), do=f"acted:{spy.uid}")
    page = banquet.page(banquet.ben)
    assert "Samira Acted" in page
    assert "The envoy Acted" in page
    assert page.count("Acted") == 2
    assert "Vessarine" not in page
    assert "Vessarine Acted" in banquet.page(banquet.gm)

    with banquet.changing(banquet.envoy) as act:
        services.retire(act, banquet.envoy, retired=True)
    assert banquet.page(banquet.ben).count("Acted") == 1
    assert "Samira Acted" in banquet.page(banquet.ben)
    banquet.press(banquet.gm, "round:2")
    assert (
        banquet.post(banquet.gm, banquet.url("arabian:begin_round"), do="round:2").status_code
        == 409
    )
    assert "Round 2" in banquet.page(banquet.ben)
    assert "Acted" not in banquet.page(banquet.ben)
    banquet.scene("Afterwards")
    assert "round:1" in banquet.buttons(banquet.gm)


def test_voiding_a_ruling_takes_back_its_harm(banquet, dice):
    dice(MISSES, [5, 1, 1])
    blow = banquet.attack(banquet.envoy, banquet.samira)
    banquet.tools(blow, f"rule:{banquet.envoy.uid}")
    banquet.press(banquet.gm, "confirm")
    assert banquet.marked(banquet.samira) == {"bruised"}
    banquet.post(
        banquet.gm,
        banquet.url("entry_tools", blow.entry.followers.get(kind="ruling").uid),
        do="void",
    )
    assert banquet.marked(banquet.samira) == set()


def test_a_secret_move_against_another_pc_goes_to_the_gm_and_not_to_their_player(banquet):
    form = ([banquet.samira, banquet.nasrin], {"function": "coordination"})
    secretly = {"audience": "gm", "title": "Lift her purse"}
    assert "Send to the GM" in words(banquet.send(banquet.ann, *form, do="", **secretly))
    banquet.send(banquet.ann, *form, **secretly)
    attempt = banquet.last
    assert attempt.progress == Progress.WAITING
    assert "purse" not in banquet.page(banquet.ben)
    banquet.settle(attempt)
    assert "purse" in banquet.history(banquet.ann)
    assert "purse" not in banquet.history(banquet.ben)


def test_a_request_keeps_its_secret_when_its_author_becomes_a_player(banquet, dice):
    terms = Terms(Function.FIGHT, HEROIC, secret=True)
    (request,) = banquet.ask([banquet.samira], terms, title="The hidden catch")
    banquet.do(banquet.gm, seating.set_role, banquet.ben, gm=True)
    banquet.do(banquet.ben, seating.set_role, banquet.gm, gm=False)
    assert "hidden catch" not in banquet.page(banquet.gm)
    assert "The GM asks you" in banquet.page(banquet.ann)
    refused = banquet.post(banquet.ann, banquet.url("contest", request.uid), do="withdraw")
    assert "Only the GM" in words(refused)
    banquet.answer(banquet.ann, request)
    assert "Heroic" in banquet.history(banquet.ben)
    assert "Heroic" not in banquet.history(banquet.ann)


def test_a_sheet_that_turns_illegal_while_a_contest_waits_does_not_play(banquet):
    (request,) = banquet.ask([banquet.samira], Terms(Function.FIGHT, HARD))
    challenge = banquet.contest(banquet.ann, [banquet.samira, banquet.nasrin], A_FIGHT)
    with banquet.changing(banquet.samira) as act:
        services.reopen(act, banquet.samira)
    banquet.alter(
        banquet.samira, functions=dict.fromkeys(banquet.sheet(banquet.samira).functions, 3)
    )
    answer = banquet.post(banquet.ann, banquet.url("contest", request.uid), do="send")
    assert answer.status_code == 422
    assert "Samira’s sheet breaks a rule" in words(answer)
    assert banquet.answer(banquet.ben, challenge).progress == Progress.WAITING
    assert not banquet.campaign.characters.get(name="Samira").locked


def test_odds_that_players_may_not_know_count_towards_luck_for_the_gm_alone(banquet, dice):
    dice([5, 5, 1], [5, 5, 1], MISSES)
    banquet.contest(banquet.gm, [banquet.samira], Terms(Function.FIGHT, EASY, secret=True))
    banquet.attack(banquet.samira, banquet.envoy)

    def tries(seat):
        records = Tally().add(Search(seat)).records(known_characters(seat))
        return {known.name: record.tries for known, record in records.items()}

    assert tries(banquet.gm) == {"Samira": 2, "Harun": 1}
    assert tries(banquet.ann) == {"Samira": 0, "The envoy": 0}
    assert "Samira · had a 70.4% chance" in banquet.history(banquet.gm)
    assert "had a" not in banquet.history(banquet.ann)


def test_a_flourish_names_its_roll_as_players_know_it(banquet, dice):
    dice([4, 5, 1], MISSES)
    banquet.attack(banquet.samira, banquet.envoy)
    banquet.press(banquet.ann, "add", flourish="Not a drop spilt")
    assert reads(banquet, banquet.ben, banquet.last.entry).endswith("“Not a drop spilt”")
    said = "A flourish on “Samira attacks The envoy — Samira wins, 1 to 0”"
    assert said in banquet.history(banquet.ben)


def test_a_request_against_a_hidden_npc_is_for_the_players_own_function(banquet):
    spy = ArabianNPCFactory(campaign=banquet.campaign, name="Vessarine", hidden=True)
    own = {banquet.samira: Choices(Function.AWARENESS)}
    (request,) = banquet.ask([spy, banquet.samira], Terms(Function.COORDINATION), own)
    assert "The GM asks you Awareness" in banquet.page(banquet.ann)
    url = banquet.url("contest", request.uid)
    form = Page(banquet.get(banquet.ann, url)).forms[0]
    banquet.post(banquet.ann, url, form.values, do="send")
    assert "Awareness 2 = 2 dice" in banquet.history(banquet.ann)


def test_a_flourish_quotes_its_roll_as_that_stands(banquet, dice):
    dice([4, 1, 1])
    banquet.roll()
    banquet.press(banquet.ann, "add", flourish="A bow")
    banquet.tools(banquet.last, "rule:success")
    assert "A flourish on “Samira: Fight, Hard 3 — Success”" in banquet.page(banquet.ben)
