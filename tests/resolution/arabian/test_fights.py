"""Opposed rolls, harm and rounds."""

from characters import services
from resolution.history.names import known_characters
from resolution.history.searching import Search
from resolution.history.tally import Tally
from resolution.models import Progress
from rpgtools.campaigns import seating
from tests.markup import Page
from tests.table import words

FIGHT = {"function": "fight"}
MISSES = [1] * 5


def test_the_gm_rolls_a_pc_against_an_npc_in_one_step(table, dice):
    pair = [table.samira, table.envoy]
    assert "Samira wins" in words(table.send(table.gm, pair, FIGHT, do=""))
    dice([5, 5, 1], [5, 2, 2, 2, 2])
    table.send(table.gm, pair, FIGHT)
    assert "Fight (at their job) 5 = 5 dice" in table.page(table.gm)
    page = table.get(table.ann, table.url("table"))
    assert "Samira wins, 2 to 1" in words(page) and "Fight 3 = 3 dice" in words(page)
    for secret in ("Harun", "5 dice", "5, 2, 2", "had a"):
        assert secret not in page.content.decode()


def test_an_open_roll_shows_the_npcs_pool(table):
    sides = {table.envoy: {"openly": True, "npc_pool": "otherwise", "function": "awareness"}}
    table.contest(table.gm, [table.samira, table.envoy], FIGHT, sides)
    assert "Awareness (otherwise) 3 = 3 dice" in table.page(table.ben)


def test_a_players_contest_against_an_npc_goes_to_the_gm_without_odds(table, dice):
    pair = [table.samira, table.envoy]
    said = words(table.send(table.ann, pair, FIGHT, do=""))
    assert "Send to the GM" in said and "%" not in said
    attempt = table.contest(table.ann, pair, FIGHT, {table.samira: {"aim": "paralyzed"}})
    assert attempt.progress == Progress.WAITING
    assert "An attack with Fight, aiming for Paralyzed" in table.page(table.gm)
    dice([5, 5, 1], MISSES)
    table.contest(table.gm, pending=attempt)
    assert "Samira attacks The envoy" in table.page(table.ben)
    assert "Samira beat Harun by 2" in table.page(table.gm)
    assert table.marked(table.envoy) == set()
    table.press(table.gm, "confirm:paralyzed")
    assert table.marked(table.envoy) == {"paralyzed"}
    assert "The envoy is Paralyzed: −2 Coordination and Fight" in table.page(table.ben)


def test_a_request_against_a_hidden_npc_looks_like_one_against_a_hidden_target(table):
    spy = table.quick("Vessarine", hidden=True)
    (asked,) = table.ask([table.samira, spy], FIGHT, {spy: {"aim": "wound", "openly": True}})
    against_spy = table.page(table.ann)
    table.post(table.gm, table.url("contest", asked.uid), do="withdraw")
    table.ask([table.samira], {**FIGHT, "target": "Hard", "secret": True})
    assert "Roll 3 dice" in against_spy and table.page(table.ann) == against_spy


def test_each_player_builds_their_own_pool(table, dice):
    knives = {table.samira: {"specializations": "Knives"}}
    challenge = table.contest(table.ann, [table.samira, table.nasrin], FIGHT, knives)
    assert "Waiting for Nasrin" in table.page(table.ann)
    answer = {table.nasrin: {"function": "awareness", "specializations": "Insight"}}
    said = words(table.send(table.ben, sides=answer, pending=challenge, do=""))
    assert "Awareness 3 + Insight 1 = 4 dice" in said and "% to win" in said
    dice([5, 1, 1, 1], [5, 5, 1, 1])
    table.send(table.ben, sides=answer, pending=challenge)
    assert "Nasrin wins, 2 to 1" in table.page(table.ann)


def test_a_private_sheet_gives_its_opponent_no_odds(table):
    table.campaign.open_sheets = False
    table.campaign.save(update_fields=["open_sheets"])
    challenge = table.contest(table.ann, [table.samira, table.nasrin], FIGHT)
    assert "Roll 1 die" in table.page(table.ben) and "%" not in table.page(table.ben)
    table.contest(table.ben, pending=challenge)
    assert "3 dice" not in table.page(table.ben) and "%" not in table.page(table.ben)


def test_the_gm_can_act_for_a_challenged_player(table, dice):
    challenge = table.contest(table.ann, [table.samira, table.nasrin], FIGHT)
    dice([5, 1, 1], [1])
    table.contest(table.gm, pending=challenge)
    assert "Samira wins, 1 to 0" in table.page(table.ben)


def test_three_are_ranked_but_cannot_attack_at_once(table, dice):
    three = [table.samira, table.nasrin, table.envoy]
    refused = table.send(table.gm, three, FIGHT, {table.samira: {"aim": "wound"}})
    assert refused.status_code == 422 and "one against one" in words(refused)
    dice([5, 1, 1], [1], [5, 5, 1, 1, 1])
    table.contest(table.gm, three, FIGHT)
    assert "1. The envoy 2. Samira 3. Nasrin" in table.page(table.ann)


def test_only_the_attackers_win_harms(table, dice):
    dice([1, 1, 1], [5] * 5, [1, 1, 1], MISSES)
    table.attack(table.samira, table.envoy)
    tie = table.attack(table.samira, table.envoy)
    assert "Apply" not in table.page(table.gm)
    table.tools(tie, f"rule:{table.samira.uid}")
    assert "Samira beat Harun by your ruling That is Bruised" in table.page(table.gm)


def test_a_wound_marks_the_milder_boxes_and_a_void_puts_them_back(table, dice):
    table.mark(table.samira, "tired")
    dice([5, 5, 5, 1, 1], [1, 1, 1])
    blow = table.attack(table.envoy, table.samira)
    assert not any(button.startswith("confirm") for button in table.buttons(table.ann))
    form = table.buttons(table.gm)["confirm:injured"]
    assert table.post(table.ann, form.action, do="confirm:injured").status_code == 403
    table.post(table.gm, form.action, do="confirm:injured")
    assert table.marked(table.samira) == {"tired", "bruised", "injured"}
    assert table.post(table.gm, form.action, do="confirm:injured").status_code == 409
    table.tools(blow, "void")
    assert table.marked(table.samira) == {"tired"}


def test_a_second_waiting_wound_is_worse_than_the_first(table, dice):
    dice([5, 1, 1], MISSES, [5, 1, 1], MISSES)
    table.attack(table.samira, table.envoy)
    table.attack(table.samira, table.envoy)
    forms = Page(table.get(table.gm, table.url("table"))).forms
    first, second = (form for form in forms if "confirm:bruised" in form.buttons)
    table.post(table.gm, first.action, do="confirm:bruised")
    assert table.post(table.gm, second.action, do="confirm:bruised").status_code == 409
    table.press(table.gm, "confirm:injured")
    assert table.marked(table.envoy) == {"bruised", "injured"}


def test_skipping_or_voiding_withdraws_the_proposal(table, dice):
    dice([5, 1, 1], MISSES, [5, 1, 1], MISSES)
    table.attack(table.samira, table.envoy)
    table.press(table.gm, "skip")
    table.tools(table.attack(table.samira, table.envoy), "void")
    assert "Apply" not in table.page(table.gm) and table.marked(table.envoy) == set()


def test_rounds_tick_who_has_acted(table):
    spy = table.quick("Vessarine", hidden=True)
    table.press(table.gm, "round:1")
    table.attack(table.envoy, table.nasrin)
    table.roll()
    (asked,) = table.ask([table.nasrin], {**FIGHT, "target": "Easy"})
    table.contest(table.ben, pending=asked)
    table.press(table.gm, f"acted:{spy.uid}")
    page = table.page(table.ben)
    assert "Action each Samira has acted Nasrin The envoy has acted" in page
    assert "Vessarine" not in page and "✓ Vessarine" in table.page(table.gm)

    with table.changing(table.envoy) as act:
        services.retire(act, table.envoy, retired=True)
    assert "Action each Samira has acted Nasrin Nasrin Function" in table.page(table.ben)
    table.press(table.gm, "round:2")
    assert table.post(table.gm, table.url("arabian:pace"), do="round:2").status_code == 409
    assert "Round 2 House One Major Action each Samira Nasrin Nasrin" in table.page(table.ben)
    table.scene("Afterwards")
    assert "round:1" in table.buttons(table.gm)


def test_voiding_a_ruling_takes_back_its_harm(table, dice):
    dice(MISSES, [5, 1, 1])
    blow = table.attack(table.envoy, table.samira)
    table.tools(blow, f"rule:{table.envoy.uid}")
    table.press(table.gm, "confirm")
    assert table.marked(table.samira) == {"bruised"}
    table.post(table.gm, table.url("entry_tools", blow.entry.followers.get().uid), do="void")
    assert table.marked(table.samira) == set()


def test_a_secret_move_against_another_pc_goes_to_the_gm_and_not_to_their_player(table):
    form = ([table.samira, table.nasrin], {"function": "coordination"})
    secretly = {"audience": "gm", "title": "Lift her purse"}
    assert "Send to the GM" in words(table.send(table.ann, *form, do="", **secretly))
    attempt = table.contest(table.ann, *form, **secretly)
    assert attempt.progress == Progress.WAITING and "purse" not in table.page(table.ben)
    table.contest(table.gm, pending=attempt)
    assert "purse" in table.history(table.ann) and "purse" not in table.history(table.ben)


def test_a_request_keeps_its_secret_when_its_author_becomes_a_player(table, dice):
    terms = {"function": "fight", "target": "Heroic", "secret": True}
    (request,) = table.ask([table.samira], terms, title="The hidden catch")
    table.do(table.gm, seating.set_role, table.ben, gm=True)
    table.do(table.ben, seating.set_role, table.gm, gm=False)
    assert "hidden catch" not in table.page(table.gm)
    assert "The GM asks you" in table.page(table.ann)
    refused = table.post(table.ann, table.url("contest", request.uid), do="withdraw")
    assert "Only the GM" in words(refused)
    table.contest(table.ann, pending=request)
    assert "Heroic" in table.history(table.ben) and "Heroic" not in table.history(table.ann)


def test_a_sheet_that_turns_illegal_while_a_contest_waits_does_not_play(table):
    (request,) = table.ask([table.samira], {"function": "fight", "target": "Hard"})
    challenge = table.contest(table.ann, [table.samira, table.nasrin], FIGHT)
    with table.changing(table.samira) as act:
        services.reopen(act, table.samira)
    table.alter(table.samira, functions=dict.fromkeys(table.sheet(table.samira).functions, 3))
    answer = table.post(table.ann, table.url("contest", request.uid), do="send")
    assert answer.status_code == 422 and "Samira’s sheet breaks a rule" in words(answer)
    assert table.contest(table.ben, pending=challenge).progress == Progress.WAITING
    assert not table.campaign.characters.get(name="Samira").locked


def test_odds_that_players_may_not_know_count_towards_luck_for_the_gm_alone(table, dice):
    dice([5, 5, 1], [5, 5, 1], MISSES)
    table.contest(table.gm, [table.samira], {**FIGHT, "target": "Easy", "secret": True})
    table.attack(table.samira, table.envoy)

    def tries(seat):
        records = Tally(Search(seat), known_characters(seat)).records
        return {known.name: record.tries for known, record in records.items()}

    assert tries(table.gm) == {"Samira": 2, "Harun": 1}
    assert tries(table.ann) == {"Samira": 0, "The envoy": 0}
    assert "Samira · had a 70.4% chance" in table.history(table.gm)
    assert "had a" not in table.history(table.ann)


def test_a_flourish_names_its_roll_as_players_know_it(table, dice):
    dice([4, 5, 1], MISSES)
    table.attack(table.samira, table.envoy)
    table.press(table.ann, "add", flourish="Not a drop spilt")
    said = "Not a drop spilt A flourish on “Samira attacks The envoy — Samira wins, 1 to 0”"
    assert said in table.page(table.ben) and said in table.history(table.ben)


def test_a_request_against_a_hidden_npc_is_for_the_players_own_function(table):
    spy = table.quick("Vessarine", hidden=True)
    own = {table.samira: {"function": "awareness"}}
    (request,) = table.ask([spy, table.samira], {"function": "coordination"}, own)
    assert "The GM asks you Awareness" in table.page(table.ann)
    url = table.url("contest", request.uid)
    form = Page(table.get(table.ann, url)).forms[0]
    table.post(table.ann, url, form.values, do="send")
    assert "Awareness 2 = 2 dice" in table.history(table.ann)
