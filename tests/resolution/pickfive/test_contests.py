from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.pickfive.rules import EXAMPLES, pick_named
from resolution.contests import rulings
from resolution.models import Progress
from resolution.pickfive.spec import Choices, Terms
from rpgtools.campaigns.audiences import GM_ONLY
from rpgtools.campaigns.models import Outcome
from tests.factories import PickFiveNPCFactory, PickFivePCFactory
from tests.markup import Page
from tests.table import Table, latest_entries, words

WARFARE = {"ground": "Warfare"}


def on(name):
    return Terms((pick_named(name),))


@pytest.fixture
def court(db):
    """Ann plays Corwin, Ben plays Bleys, and both have met Dalt."""
    court = Table("pickfive")
    court.corwin = PickFivePCFactory(seat=court.ann, example="Corwin")
    court.bleys = PickFivePCFactory(seat=court.ben, example="Bleys")
    court.dalt = PickFiveNPCFactory(campaign=court.campaign, example="Dalt")
    return court


def latest(court, seat):
    """The newest entry, as this seat reads it."""
    [entry] = latest_entries(seat)
    fields = ("title", "who", "verdict", "text", "footnote")
    return " | ".join(part[name] for part in entry.parts for name in fields if part[name])


def set_strict(court):
    url = court.url("settings") + "?part=rules"
    court.post(court.gm, url, do="save", strict_tie_break="on")


def test_a_preview_shows_the_gm_everything_and_logs_nothing(court):
    before = court.campaign.entries.count()
    preview = words(court.send(court.gm, [court.corwin, court.bleys], WARFARE, do=""))
    assert "Corwin beats Bleys on best slot: #1 against #2." in preview
    assert court.campaign.entries.count() == before


def test_each_player_gets_the_outcome_and_only_their_own_working(court):
    court.send(court.gm, [court.corwin, court.dalt], {"ground": "Strength", "also": "Endurance"})
    public = "Corwin against Dalt: Strength + Endurance | Dalt wins"
    own = "Corwin | Private · Strength + Endurance at #3 and #4: 2 picks, weight 22 + 21 = 43"
    assert latest(court, court.ben) == public
    assert latest(court, court.ann) == f"{public} | {own}"
    assert "28 + 24 = 52" in latest(court, court.gm)
    assert "on best slot" in latest(court, court.gm)


def test_players_cannot_tell_a_win_by_any_step_from_an_overruled_loss(court):
    told = []
    for sheet, overrule in [
        ({"picks": ["WAR"] * 5}, False),
        ({"picks": ["WAR", "WAR", "PSY", "PSY", "PSY"]}, False),
        ({"picks": ["PSY", "WAR", "WAR", "PSY", "PSY"]}, True),
        ({"scale": "elder"}, False),
        ({"scale": "mortal"}, True),
    ]:
        foe = PickFiveNPCFactory(campaign=court.campaign, name="Foe", **sheet)
        court.contest(
            court.gm, [court.bleys, foe], on("Warfare"), ruling=foe.uid if overrule else ""
        )
        told.append((latest(court, court.ben), latest(court, court.gm)))
        foe.name = "Gone"  # or the next would be "Foe (2)"
        foe.save(update_fields=["name"])
    for_player, for_gm = map(set, zip(*told, strict=True))
    assert (len(for_player), len(for_gm)) == (1, 5)
    assert "Foe wins" in for_player.pop()


def test_a_side_may_stand_on_other_ground(court):
    own = {court.dalt: {"ground": ["Strength", "Endurance", "Holding: Warband"]}}
    court.send(court.gm, [court.corwin, court.dalt], WARFARE, own)
    assert latest(court, court.ben) == (
        "Corwin against Dalt: Warfare against Strength + Endurance + Warband | Dalt wins"
    )


def test_three_or_more_are_ranked(court):
    court.send(court.gm, [court.dalt, court.bleys, court.corwin], WARFARE)
    assert "Corwin wins | 1. Corwin\n2. Bleys\n3. Dalt" in latest(court, court.ann)


def test_a_power_goes_by_slot(court):
    court.send(court.gm, [court.corwin, court.bleys], {"ground": "Magic"})
    assert "Bleys wins | Corwin | Private · Magic: doesn't have it" in latest(court, court.ann)
    assert "house rule" in latest(court, court.gm)


def test_a_tie_waits_for_the_gm(court):
    contest = court.contest(court.gm, [court.corwin, court.dalt], on("Psyche"))
    assert contest.progress == Progress.TIED
    assert "Evenly matched" in latest(court, court.ann)
    assert "Evenly matched: Corwin and Dalt" in court.page(court.gm)


def test_the_strict_setting_changes_later_verdicts_the_ladder_and_the_reference(court):
    eric = PickFiveNPCFactory(
        campaign=court.campaign, name="Eric", picks=["WAR", "PSY", "STR", "Pattern", "WAR"]
    )
    court.send(court.gm, [court.corwin, eric], WARFARE)
    assert "on a later slot" in latest(court, court.gm)
    assert "tie-break is strict" not in words(court.get(court.ann, court.url("rules")))
    set_strict(court)
    court.send(court.gm, [court.corwin, eric], WARFARE)
    assert "Evenly matched" in latest(court, court.ann)
    assert "Corwin wins" in court.page(court.ann)
    assert "1 Corwin, Eric tied #1 #2 / #1 #5 3 Bleys" in court.page(court.gm)
    assert "tie-break is strict" in words(court.get(court.ann, court.url("rules")))
    default = court.get(court.ann, reverse("default_rules", args=["pickfive"]))
    assert "Weight 28 24 22 21 20" in words(default)
    assert "tie-break is strict" not in words(default)


def test_a_players_attempt_shows_nothing_of_the_foe_and_goes_to_the_gm(court):
    pair = [court.corwin, court.dalt]
    assert "Warband" in words(court.send(court.gm, pair, WARFARE, do=""))
    preview = words(court.send(court.ann, pair, WARFARE, do=""))
    assert "weight 28 + 24 = 52" in preview
    assert not [secret for secret in ("Warband", "wins", "weight 22") if secret in preview]
    assert court.send(court.ann, pair, {"ground": "Holding: Warband"}).status_code == 422

    attempt = court.contest(court.ann, pair, on("Warfare"))
    assert (attempt.progress, attempt.entry) == (Progress.WAITING, None)
    court.settle(attempt)
    assert "Corwin wins" in latest(court, court.ben)


def test_with_no_opponent_the_gm_says_how_it_goes(court):
    attempt = court.contest(court.ann, [court.corwin], on("Endurance"))
    undecided = court.send(court.gm, [court.corwin], {"ground": "Endurance"}, pending=attempt)
    assert (undecided.status_code, "say how it goes" in words(undecided)) == (422, True)
    court.settle(attempt, replace(on("Endurance"), result=Outcome.SUCCESS))
    assert latest(court, court.ben) == "Corwin: Endurance | Success"


def test_a_contest_needs_ground(court):
    response = court.send(court.gm, [court.corwin, court.dalt])
    assert response.status_code == 422
    assert "Choose an Attribute" in words(response)


def test_asked_players_meet_in_one_contest_and_may_choose_other_ground(court):
    [asked] = court.ask([court.corwin, court.bleys], on("Psyche"))
    court.answer(court.ann, asked, Choices(on("Warfare").ground))
    court.answer(court.ben, asked)
    court.settle(asked)
    assert "Warfare against Psyche | Corwin wins" in latest(court, court.ben)


def test_a_rerun_is_a_preview_that_keeps_the_audience(court):
    pair = [court.corwin, court.dalt]
    contest = court.contest(court.gm, pair, on("Warfare"), audience=GM_ONLY, title="Old title")
    before = court.campaign.entries.count()
    response = court.post(court.gm, court.url("pickfive:rerun", contest.uid), do="on:Strength")
    assert "Dalt wins" in words(response)
    assert "Seen by only the GM" in words(response)
    assert "Old title" not in response.content.decode()
    assert court.campaign.entries.count() == before


def test_the_gms_cards_are_let_go_and_the_audience_is_kept(court):
    for do in ("send", "ask"):
        drawn = court.send(court.gm, [court.corwin, court.dalt], WARFARE, do=do, audience="gm")
        values = Page(drawn).forms[0].values
        assert (values["lineup"], values["audience"]) == ([""], ["gm"])


def test_the_rerun_that_comes_with_the_empty_form_is_of_the_contest_just_published(court):
    for rival in (court.dalt, court.bleys):
        drawn = court.send(court.gm, [court.corwin, rival], WARFARE)
        newest = court.campaign.contests.latest("pk")
        assert Page(drawn).forms[1].action == court.url("pickfive:rerun", newest.uid)


def test_a_preview_has_the_colour_of_the_partys_outcome(court):
    for ground, tone in (("Warfare", "good"), ("Strength", "bad"), ("Psyche", "tie")):
        drawn = court.send(court.gm, [court.dalt, court.corwin], {"ground": ground}, do="")
        assert f'class="verdict {tone}"' in drawn.content.decode()


def test_an_attempt_that_waits_is_not_offered_as_if_it_were_new(court):
    def form(ground=WARFARE, do=""):
        return words(court.send(court.ann, [court.corwin, court.dalt], ground, do=do))

    assert "Send another Sent, and waiting" in form(do="send")
    assert "Send to the GM" not in form()
    assert "Send to the GM" in form({"ground": "Strength"})
    assert "Send to the GM" in words(court.send(court.ann, [court.corwin], WARFARE, do=""))
    court.settle(court.campaign.contests.get())
    assert "Send to the GM" in form()


def test_the_ladder_is_for_the_gm_and_marks_ties(court):
    for name in ("Benedict", "Fiona", "Merlin", "Luke", "Mandor"):
        PickFiveNPCFactory(campaign=court.campaign, example=name, hidden=True)
    PickFiveNPCFactory(campaign=court.campaign, name="Guard", mortal=True, picks=["WAR"] * 5)
    page = words(court.get(court.gm, court.url("pickfive:ladder")))
    assert (
        "Warfare 1 Benedict #1 #2 #3 #4 2 Corwin #1 #2 3 Bleys #2 #3 4 Dalt #3 5 Luke #4 "
        "6 Fiona, Merlin, Mandor tied unranked 9 Guard mortal #1 #2 #3 #4 #5"
    ) in page
    assert "Logrus 1 Merlin, Mandor tied #1 Trump" in page
    assert "Warband 1 Dalt #5" in page
    assert court.get(court.ann, court.url("pickfive:ladder")).status_code == 403
    assert "Ladder" not in court.page(court.ann)


def test_the_gms_pages_take_no_more_queries_for_a_larger_cast(court):
    def queries():
        counts = []
        for name in ("table", "pickfive:ladder"):
            with CaptureQueriesContext(connection) as captured:
                assert court.get(court.gm, court.url(name)).status_code == 200
            counts.append(len(captured))
        return counts

    queries()
    small = queries()
    for example in EXAMPLES:
        PickFiveNPCFactory(campaign=court.campaign, example=example.name)
    assert queries() == small


def test_after_a_tie_for_first_the_log_and_the_ladder_both_go_on_with_third(court):
    twin = PickFiveNPCFactory(campaign=court.campaign, name="Ghost", example="Corwin")
    court.contest(court.gm, [court.corwin, twin, court.bleys], on("Warfare"))
    assert "1. Corwin and Ghost\n3. Bleys" in latest(court, court.ann)
    assert "tied #1 #2 3 Bleys" in words(court.get(court.gm, court.url("pickfive:ladder")))


def test_a_ruling_takes_away_a_ranking_that_no_longer_holds(court):
    melee = court.contest(court.gm, [court.dalt, court.bleys, court.corwin], on("Warfare"))
    court.do(court.gm, rulings.rule_on, melee, court.dalt.uid)
    said = court.history(court.ann, kind="contest")
    assert "Dalt wins" in said
    assert "Set aside: Corwin wins By the GM’s ruling" in said
    assert "1. Corwin" not in said


def test_a_game_without_dice_logs_no_seed(court):
    court.contest(court.gm, [court.corwin, court.bleys], on("Warfare"))
    court.end_session("One")
    assert not court.campaign.entries.filter(kind="seed").exists()


def test_the_rules_page_says_where_the_examples_are_offered(court):
    assert "to the GM under “+ Add”" in words(court.get(court.ann, court.url("rules")))
    assert "+ Add" in court.page(court.gm)
    assert "ready-made one Corwin" in words(court.get(court.gm, court.url("add_to_scene")))


def test_a_printed_sheet_has_the_whole_of_a_possessions_note(court):
    note = "It sings when it is drawn. " * 30 + "Its name is a secret."
    sword = {"kind": "artifact", "name": "A sword", "note": note}
    owner = PickFivePCFactory(seat=court.ann, possessions=[sword])
    assert note in words(court.get(court.ann, reverse("print_sheet", args=[owner.uid])))


@pytest.mark.parametrize(
    ("example", "says"),
    [
        ("Dalt", "Scale reverses the author’s method, by which Corwin beats King on count"),
        ("Corwin", "Scale breaks a tie in the author’s method, by which Corwin and King are even"),
    ],
)
def test_the_preview_says_when_scale_changes_the_authors_result(court, example, says):
    king = PickFiveNPCFactory(campaign=court.campaign, example=example, name="King", elder=True)
    assert says in words(court.send(court.gm, [court.corwin, king], WARFARE, do=""))


def test_scale_that_changes_only_the_lower_places_or_nothing(court):
    king = PickFiveNPCFactory(campaign=court.campaign, example="Benedict", elder=True)
    page = PickFiveNPCFactory(campaign=court.campaign, example="Corwin", name="Page", mortal=True)
    assert "author’s" not in words(court.send(court.gm, [court.dalt, king], WARFARE, do=""))
    said = words(court.send(court.gm, [court.dalt, king, page], WARFARE, do=""))
    assert "By the author’s method it is Benedict, then Page, then Dalt." in said


def test_scale_is_left_out_of_one_contest_and_only_the_gm_knows(court):
    king = PickFiveNPCFactory(campaign=court.campaign, example="Dalt", name="King", elder=True)
    court.send(court.gm, [court.corwin, king], {**WARFARE, "without_scale": True})
    assert "Scale is left out." in latest(court, court.gm)
    assert latest(court, court.ben) == "Corwin against King: Warfare | Corwin wins"
    rerun = court.url("pickfive:rerun", court.campaign.contests.get().uid)
    assert "King wins" in words(court.post(court.gm, rerun, do="on:Warfare"))


def test_only_the_gm_is_offered_to_leave_scale_out_and_only_where_scales_differ(court):
    king = PickFiveNPCFactory(campaign=court.campaign, elder=True)
    offer = "Leave scale out"
    assert offer in words(court.send(court.gm, [court.corwin, king], WARFARE, do=""))
    assert offer not in words(court.send(court.ann, [court.corwin, king], WARFARE, do=""))
    assert offer not in words(court.send(court.gm, [court.corwin, court.dalt], WARFARE, do=""))
