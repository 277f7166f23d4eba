"""The house rules of a fight: the usual defence, several attackers, and who needs the GM."""

import pytest
from django.urls import reverse

from characters import moves
from characters.arabian.rules.moves import DEFENCE
from characters.arabian.rules.sheet import Condition, Function
from resolution.arabian import rounds, usual
from resolution.arabian.models import Stake, Tactics
from resolution.arabian.rules import odds
from resolution.arabian.rules.dice import Hand
from resolution.arabian.spec import WOUND, Choices
from resolution.models import Contest, Progress
from rpgtools.campaigns.audiences import only
from rpgtools.chances import percentage
from tests.factories import ArabianNPCFactory
from tests.markup import Page
from tests.resolution.arabian.terms import A_FIGHT
from tests.resolution.test_entries import heard
from tests.table import words


def hits(successes, dice):
    return [5] * successes + [1] * (dice - successes)


@pytest.fixture
def guards(banquet):
    banquet.do(banquet.gm, rounds.begin, 1)
    return [
        ArabianNPCFactory(campaign=banquet.campaign, name=f"Guard {n}", extra=True)
        for n in (1, 2, 3)
    ]


def tapped(banquet, *who, **fields):
    """The GM's form after these cards are tapped."""
    lineup = " ".join(f"+{each.uid}" for each in who)
    return banquet.post(banquet.gm, banquet.url("contest"), fields, lineup=lineup, audience="table")


def press(banquet, seat, drawn, button="send", **changed):
    form = Page(drawn).form_with(button)
    return banquet.post(seat, form.action, form.pressing(button, **changed))


def main_button(drawn):
    return drawn.content.decode().split('class="primary"')[1].split('value="')[1].split('"')[0]


def act_tab(banquet, seat=None):
    return banquet.get(seat or banquet.ann, banquet.url("table"))


def facing(banquet, foe, **changed):
    """Ann's form after she taps a foe."""
    form = Page(act_tab(banquet)).form_with("send")
    return banquet.post(banquet.ann, form.action, form.values | changed, against=foe.public_uid)


def forget_defence(character):
    moves.delete(character, moves.in_role(character, DEFENCE).uid)


def test_the_gm_reads_the_chance_that_each_blow_lands(banquet, guards):
    chance = percentage(odds.opposed(Hand(3), Hand(4), exploding=True).win)
    assert f"{chance} each to hit" in words(tapped(banquet, *guards, banquet.samira))


def test_the_functions_wait_under_more_while_an_attack_is_assumed(banquet, guards):
    def after_more(drawn):
        return drawn.content.decode().split('id="contest-system"')[1]

    gang = tapped(banquet, *guards, banquet.samira)
    assert "Awareness" in words(gang)
    assert "Awareness" not in after_more(gang)
    other = tapped(banquet, *guards, banquet.samira, **{"terms-function": "coordination"})
    assert "Awareness" in after_more(other)


def test_three_hits_by_one_propose_dying_and_no_pool_drops_in_between(banquet, guards, dice):
    drawn = tapped(banquet, *guards, banquet.samira)
    assert "Guard 1, Guard 2 and Guard 3 attack Samira" in words(drawn)
    assert "3 dice each, against the usual defence: Fight 3 + Parry 1 = 4 dice" in words(drawn)
    dice(*[hits(1, 3), hits(0, 4)] * 3)
    press(banquet, banquet.gm, drawn)
    assert banquet.history(banquet.ann).count("Fight 3 + Parry 1 = 4 dice") == 3
    page = banquet.page(banquet.gm)
    assert "Samira would be Dying" in page
    assert (page.count("That is Bruised"), page.count("After the hits above")) == (3, 2)
    banquet.press(banquet.gm, "apply")
    assert banquet.marked(banquet.samira) == {"bruised", "injured", "dying"}
    banquet.tools(banquet.last, "void")
    assert banquet.marked(banquet.samira) == {"bruised", "injured"}


def test_a_rounds_harm_is_told_once_at_the_table_and_in_its_place_in_history(banquet, guards, dice):
    dice(hits(1, 3), hits(0, 4), *[hits(0, 3), hits(1, 4)] * 5)
    for _ in range(2):
        press(banquet, banquet.gm, tapped(banquet, *guards, banquet.samira))
    banquet.press(banquet.gm, "apply")
    assert banquet.page(banquet.ben).count("Samira Misses, 0 to 1") == 5
    assert "You are Bruised" in banquet.page(banquet.ann)
    for page, lines in ("table", 0), ("history", 1):
        drawn = banquet.get(banquet.ben, banquet.url(page)).text
        assert drawn.count("data-on=") == lines


@pytest.mark.parametrize("order", [1, -1])
def test_only_the_one_who_is_hurt_hears_so_whoever_listened_first(banquet, dice, order):
    dice(hits(1, 1), hits(0, 3))
    banquet.attack(banquet.nasrin, banquet.samira)
    banquet.press(banquet.gm, "apply")
    seats = [banquet.ann, banquet.ben][::order]
    ann, ben = heard(banquet, seats, banquet.last.entry)[::order]
    assert "You are Bruised" in ann
    assert "You are Bruised" not in ben


def test_an_aim_comes_after_both_throws_and_only_a_pc_is_told_their_tactics(banquet, guards, dice):
    dice([5, 4, 4], [4, 1, 1])
    sides = {guards[0]: Choices(aim=Condition.PARALYZED)}
    banquet.contest(banquet.gm, [guards[0], banquet.samira], A_FIGHT, sides)
    page = banquet.page(banquet.gm)
    assert "against Aims for Paralyzed" in page
    assert "· 1 Tactics point" in page.partition("Aims for Paralyzed Working")[2]
    assert "2 Tactics" not in page


def test_each_defence_is_a_fresh_throw(banquet, guards):
    press(banquet, banquet.gm, tapped(banquet, *guards, banquet.samira))
    parts = banquet.campaign.entries.filter(kind="contest").values_list("parts__data", flat=True)
    throws = [part["dice"] for part in parts if part.get("dice")]
    assert len({(each["side"], each["nonce"]) for each in throws}) == 6


def test_the_first_defence_is_asked_for_once_and_kept(banquet, guards):
    forget_defence(banquet.samira)
    drawn = tapped(banquet, *guards[:2], banquet.samira)
    assert main_button(drawn) == "ask"
    press(banquet, banquet.gm, drawn, "ask")
    assert "Guard 1 and Guard 2 attack you" in banquet.page(banquet.ann)
    mine = banquet.samira.uid
    chosen = {f"{mine}-specializations": "Parry", f"{mine}-active": "Strike from the dark"}
    answer = Page(act_tab(banquet)).form_with("send")
    banquet.post(banquet.ann, answer.action, answer.values | chosen, do="send")
    history = banquet.history(banquet.ann)
    assert history.count("Parry 1 + Strike from the dark 2 = 6 dice") == 1
    assert history.count("Fight 3 + Parry 1 = 4 dice") == 1
    again = tapped(banquet, guards[2], banquet.samira)
    assert main_button(again) == "send"
    assert "the usual defence: Fight 3 + Parry 1 = 4 dice" in words(again)


@pytest.mark.parametrize(
    ("keep", "function", "asks"),
    [
        ("usual", Function.AWARENESS, "send"),
        ("ask", Function.AWARENESS, "ask"),
        ("once", Function.FIGHT, "send"),
    ],
)
def test_a_defender_says_what_becomes_of_their_defence(banquet, guards, keep, function, asks):
    press(banquet, banquet.gm, tapped(banquet, guards[0], banquet.samira), "ask")
    assert "Defend with 4 dice" in banquet.page(banquet.ann)
    answer, mine = Page(act_tab(banquet)).form_with("send"), banquet.samira.uid
    chosen = {f"{mine}-function": "awareness", f"{mine}-keep": keep}
    banquet.post(banquet.ann, answer.action, answer.values | chosen, do="send")
    assert usual.defence(banquet.fresh(banquet.samira)).function is function
    assert main_button(tapped(banquet, guards[1], banquet.samira)) == asks


def test_ask_me_first_and_a_defence_that_no_longer_fits_both_ask(banquet, guards):
    banquet.post(
        banquet.ann, reverse("arabian:set_defence", args=[banquet.samira.uid]), do="ask:first"
    )
    assert main_button(tapped(banquet, guards[0], banquet.samira)) == "ask"
    banquet.alter(banquet.nasrin, specializations=())
    assert "no longer fits the sheet" in words(tapped(banquet, guards[0], banquet.nasrin))


def test_the_gms_choice_for_a_player_is_not_kept(banquet, guards):
    forget_defence(banquet.samira)
    press(banquet, banquet.gm, tapped(banquet, guards[0], banquet.samira))
    assert banquet.last.entry
    assert usual.saved_defence(banquet.fresh(banquet.samira)) is None


def test_a_function_in_place_of_the_attack_makes_an_opposed_roll_of_it(banquet, guards):
    form = Page(tapped(banquet, guards[0], banquet.samira)).form_with("send")
    drawn = banquet.post(banquet.gm, form.action, form.values | {"terms-function": "awareness"})
    assert "Guard 1 against Samira" in words(drawn)
    assert "Samira: 2 dice" in words(drawn)


def test_switching_sides_swaps_the_attack_and_the_defence(banquet, guards):
    form = Page(tapped(banquet, guards[0], banquet.samira)).form_with("send")
    lineup = f"{form.values['lineup'][0]} ~{guards[0].uid}"
    said = words(banquet.post(banquet.gm, form.action, form.values, lineup=lineup))
    assert "Samira attacks Guard 1" in said
    assert "Poisoned 1 = 7 dice, against Fight (at their job) 3" in said


def test_several_against_several_is_explained_before_anything_is_filled_in(banquet, guards):
    drawn = tapped(banquet, *guards[:2], banquet.samira, banquet.nasrin)
    assert "Choose a single target or a single attacker" in words(drawn)
    assert press(banquet, banquet.gm, drawn).status_code == 422


def test_an_ally_who_does_not_attack_is_not_taken_for_a_defender(banquet, guards):
    lineup = f"{guards[0].uid}:1 {guards[1].uid}:1 {banquet.samira.uid}:2"
    aim = {guards[0]: {"aim": WOUND, "role": "rolls"}}
    answer = banquet.send(banquet.gm, [], {"function": "fight"}, aim, lineup=lineup)
    assert answer.status_code == 422
    assert "Allies all attack or all defend" in words(answer)


def test_real_dice_last_a_defender_through_each_attack_in_turn(banquet, guards, dice):
    drawn, faces = tapped(banquet, *guards[:2], banquet.samira), f"{banquet.samira.uid}-faces"
    form = Page(drawn).form_with("send")
    short = banquet.post(banquet.gm, form.action, form.values | {faces: "5 1 1 1"}, do="send")
    assert "Type the faces of each in turn" in words(short)
    dice(hits(0, 3), hits(0, 3))
    banquet.post(banquet.gm, form.action, form.values | {faces: "6 1 1 1 5  5 1 1 1"}, do="send")
    assert [stake.margin for stake in Stake.objects.order_by("pk")] == [-2, -1]


def test_a_players_one_major_action_is_rolled_at_once(banquet, guards, dice):
    assert "Attack with 7 dice" in banquet.page(banquet.ann)
    assert "Tap whom to attack" in words(press(banquet, banquet.ann, act_tab(banquet)))
    drawn = facing(banquet, guards[0])
    assert "%" not in words(drawn)
    dice(hits(1, 7), hits(1, 3))
    again = press(banquet, banquet.ann, drawn)
    assert banquet.last.progress == Progress.SETTLED  # a tie asks nothing
    assert "Needs you" not in banquet.page(banquet.gm)
    assert "at their job" not in banquet.history(banquet.ann)
    assert "You have acted, so this goes to the GM" in words(again)
    press(banquet, banquet.ann, again)
    assert banquet.last.progress == Progress.WAITING


HOLD_UPS = {
    "no rounds": lambda b, foe: b.do(b.gm, rounds.end),
    "the setting": lambda b, foe: b.settings(attacks_need_gm=True),
    "has acted": lambda b, foe: b.do(b.gm, rounds.mark, b.samira, acted=True),
    "is out": lambda b, foe: b.do(b.gm, rounds.put_out, b.samira, out=True),
    "foe is out": lambda b, foe: b.do(b.gm, rounds.put_out, foe, out=True),
    "a roll of her own": lambda b, foe: b.roll(),
}


@pytest.mark.parametrize("why", HOLD_UPS)
def test_any_other_attack_goes_to_the_gm_so_no_pool_can_be_probed(banquet, guards, why):
    HOLD_UPS[why](banquet, guards[0])
    sides = {banquet.samira: Choices(aim=WOUND)}
    attempt = banquet.contest(banquet.ann, [banquet.samira, guards[0]], A_FIGHT, sides)
    assert attempt.progress == Progress.WAITING
    assert attempt.entry is None


def test_a_private_attack_or_one_on_someone_unseen_is_never_rolled_at_once(banquet, guards):
    spy = ArabianNPCFactory(campaign=banquet.campaign, hidden=True)
    sides = {banquet.samira: Choices(aim=WOUND)}
    banquet.contest(
        banquet.ann, [banquet.samira, guards[0]], A_FIGHT, sides, audience=only(banquet.ann)
    )
    banquet.contest(banquet.ann, [banquet.samira, spy], A_FIGHT, sides)
    assert set(Contest.objects.values_list("progress", flat=True)) == {Progress.WAITING}


def test_same_again_gives_no_second_free_attack(banquet, guards):
    drawn = press(banquet, banquet.ann, facing(banquet, guards[0]))
    assert "Same again" not in words(drawn)  # while the foe is chosen, the main button is that
    press(banquet, banquet.ann, act_tab(banquet), "again")
    assert banquet.last.progress == Progress.WAITING
    assert "Against Guard 1 · Waiting for the GM" in banquet.page(banquet.ann)


def test_an_attack_reads_as_each_reader_met_it(banquet, guards, dice):
    dice(hits(1, 3), hits(0, 4))
    press(banquet, banquet.gm, tapped(banquet, guards[0], banquet.samira))
    press(banquet, banquet.ann, facing(banquet, guards[1]))
    assert "Guard 1 attacks you You lose, 0 to 1 Your defence" in banquet.page(banquet.ann)
    assert "You attack Guard 2" in banquet.page(banquet.ann)
    assert "Guard 1 attacks Samira Hits, 1 to 0 Defence" in banquet.page(banquet.ben)
    assert "Samira attacks Guard 2" in banquet.page(banquet.ben)


def test_the_gm_sees_whose_attack_waits_for_a_defence(banquet, guards):
    press(banquet, banquet.gm, tapped(banquet, *guards[:2], banquet.samira), "ask")
    assert "Guard 1 and Guard 2 against Samira Waiting for" in banquet.page(banquet.gm)


def test_harm_that_waits_names_only_what_is_new(banquet, guards, dice):
    banquet.mark(guards[0], "paralyzed")
    dice(hits(1, 3), hits(0, 1), hits(1, 3), hits(0, 3))
    banquet.attack(banquet.samira, guards[0], Condition.PARALYZED)
    banquet.attack(banquet.samira, guards[1])
    assert "Guard 2 would be Bruised . Nothing new for Guard 1" in banquet.page(banquet.gm)


def test_an_attack_on_a_pc_always_asks_their_player(banquet, guards):
    press(banquet, banquet.ann, facing(banquet, banquet.nasrin))
    assert "Samira attacks you" in banquet.page(banquet.ben)
    assert "Awareness 3 + Danger Sense 1 = 4 dice" in banquet.page(banquet.ben)


def test_the_gm_changes_the_pool_that_a_quick_npc_defends_with(banquet, guards):
    url = reverse("arabian:set_defence", args=[guards[0].uid])
    before = banquet.page(banquet.ann)
    assert banquet.post(banquet.ann, url, do="pool:otherwise").status_code == 404
    banquet.post(banquet.gm, url, do="pool:otherwise")
    assert banquet.page(banquet.ann) == before
    press(banquet, banquet.ann, facing(banquet, guards[0]))
    assert "Fight (otherwise) 2 = 2 dice" in banquet.history(banquet.gm)


def test_out_of_the_fight_lasts_through_rounds_until_the_gm_says(banquet, guards):
    url = banquet.url("arabian:mark_turn")
    banquet.post(banquet.gm, url, do=f"out:{guards[0].uid}")
    banquet.press(banquet.gm, "round:2")
    assert "Guard 1 Out" in banquet.page(banquet.ann)
    assert "Guard 1 is out of the fight." in words(tapped(banquet, guards[0], banquet.samira))
    banquet.post(banquet.gm, url, do=f"in:{guards[0].uid}")
    assert "Guard 1 Unhurt" in banquet.page(banquet.ann)


def test_apply_all_does_only_what_it_showed(banquet, guards, dice):
    dice(*[hits(1, 3), hits(0, 3)] * 3)
    for guard in guards[:2]:
        banquet.attack(guard, banquet.samira)
    button, form = next(e for e in banquet.buttons(banquet.gm).items() if e[0].startswith("apply"))
    banquet.attack(guards[2], banquet.samira)
    banquet.mark(banquet.samira, "bruised")
    assert banquet.post(banquet.gm, form.action, do=button).status_code == 409
    assert banquet.marked(banquet.samira) == {"bruised"}
    banquet.mark(banquet.samira)
    banquet.post(banquet.gm, form.action, do=button)
    assert banquet.marked(banquet.samira) == {"bruised", "injured"}
    assert "Samira would be Dying" in banquet.page(banquet.gm)
    assert banquet.post(banquet.gm, form.action, do=button).status_code == 409
    assert banquet.post(banquet.gm, form.action, do="apply:nonsense").status_code == 400


def test_a_condition_that_the_gm_chose_for_a_hit_stays_as_chosen(banquet, guards, dice):
    dice(hits(1, 3), hits(0, 3), hits(1, 3), hits(0, 1))
    first = banquet.attack(guards[0], banquet.samira)
    banquet.press(banquet.gm, "apply")
    banquet.attack(guards[1], banquet.samira)
    banquet.press(banquet.gm, "change:confused")
    banquet.tools(first, "void")
    assert banquet.marked(banquet.samira) == {"confused"}


def test_the_gm_is_told_when_harm_would_show_a_secret_roll(banquet, guards, dice):
    dice(hits(1, 3), hits(0, 3))
    banquet.attack(guards[0], banquet.samira, audience=only())
    assert "although a roll was secret" in banquet.page(banquet.gm)


def test_tactics_outlast_a_defence_and_can_be_said_aloud(banquet, guards, dice):
    dice([4, 4, 1], hits(0, 3), hits(0, 3), hits(0, 3))
    banquet.attack(banquet.samira, guards[0])
    banquet.attack(guards[0], banquet.samira)
    assert "2 Tactics to spend" in banquet.page(banquet.ann)
    banquet.press(banquet.ann, "aloud")
    assert "said aloud" in banquet.page(banquet.ben)
    assert Tactics.objects.get().points == 1


def test_the_best_roll_among_allies_stands_for_them(banquet, guards, dice):
    drawn = tapped(
        banquet, banquet.samira, banquet.nasrin, guards[0], **{"terms-function": "awareness"}
    )
    dice(hits(0, 2), hits(2, 3), hits(1, 3))
    press(banquet, banquet.gm, drawn)
    assert [side.outcome for side in banquet.last.sides.all()] == ["win", "win", "loss"]
