import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.pickfive.rules import EXAMPLES, files
from resolution.models import Progress
from rpgtools.campaigns import visible_entries
from tests.table import Table, words

FILES = {each.name: {"name": each.name, **files.write(each.sheet)} for each in EXAMPLES}
WARFARE = {"ground": "Warfare"}


@pytest.fixture
def table(db):
    table = Table("pickfive")
    table.corwin = table.pc(table.ann, FILES["Corwin"])
    table.bleys = table.pc(table.ben, FILES["Bleys"])
    table.dalt = table.npc(FILES["Dalt"])
    return table


def latest(table, seat):
    """The newest entry, as this seat reads it."""
    [entry] = visible_entries.latest(seat, 1)
    fields = ("title", "who", "verdict", "text", "footnote")
    return " | ".join(part[name] for part in entry.parts for name in fields if part[name])


def set_strict(table):
    url = table.url("settings") + "?part=rules"
    table.post(table.gm, url, do="save", strict_tie_break="on")


def test_a_preview_shows_the_gm_everything_and_logs_nothing(table):
    before = table.campaign.entries.count()
    preview = words(table.send(table.gm, [table.corwin, table.bleys], WARFARE, do=""))
    assert "Corwin beats Bleys on best slot: #1 against #2." in preview
    assert table.campaign.entries.count() == before


def test_each_player_gets_the_outcome_and_only_their_own_working(table):
    table.send(table.gm, [table.corwin, table.dalt], {"ground": "Strength", "also": "Endurance"})
    public = "Corwin against Dalt: Strength + Endurance | Dalt wins"
    own = "Corwin | Private · Strength + Endurance at #3 and #4: 2 picks, weight 22 + 21 = 43"
    assert latest(table, table.ben) == public
    assert latest(table, table.ann) == f"{public} | {own}"
    assert "28 + 24 = 52" in latest(table, table.gm)
    assert "on best slot" in latest(table, table.gm)


def test_players_cannot_tell_a_win_by_any_step_from_an_overruled_loss(table):
    told = []
    for sheet, overrule in [
        ({"picks": ["WAR"] * 5}, False),
        ({"picks": ["WAR", "WAR", "PSY", "PSY", "PSY"]}, False),
        ({"picks": ["PSY", "WAR", "WAR", "PSY", "PSY"]}, True),
        ({"scale": "elder"}, False),
        ({"scale": "mortal"}, True),
    ]:
        foe = table.npc({"name": "Foe", **sheet})
        table.send(table.gm, [table.bleys, foe], WARFARE, winner=foe.uid if overrule else "")
        told.append((latest(table, table.ben), latest(table, table.gm)))
    for_player, for_gm = map(set, zip(*told, strict=True))
    assert (len(for_player), len(for_gm)) == (1, 5)
    assert "Foe wins" in for_player.pop()


def test_a_side_may_stand_on_other_ground(table):
    own = {table.dalt: {"ground": ["Strength", "Endurance", "Holding: Warband"]}}
    table.send(table.gm, [table.corwin, table.dalt], WARFARE, own)
    assert latest(table, table.ben) == (
        "Corwin against Dalt: Warfare against Strength + Endurance + Warband | Dalt wins"
    )


def test_three_or_more_are_ranked(table):
    table.send(table.gm, [table.dalt, table.bleys, table.corwin], WARFARE)
    assert "Corwin wins | 1. Corwin\n2. Bleys\n3. Dalt" in latest(table, table.ann)


def test_a_power_goes_by_slot(table):
    table.send(table.gm, [table.corwin, table.bleys], {"ground": "Magic"})
    assert "Bleys wins | Corwin | Private · Magic: doesn't have it" in latest(table, table.ann)
    assert "house rule" in latest(table, table.gm)


def test_a_tie_waits_for_the_gm(table):
    contest = table.contest(table.gm, [table.corwin, table.dalt], {"ground": "Psyche"})
    assert contest.progress == Progress.TIED
    assert "Evenly matched" in latest(table, table.ann)
    assert "Evenly matched: Corwin and Dalt" in table.page(table.gm)


def test_the_strict_setting_changes_later_verdicts_the_ladder_and_the_reference(table):
    eric = table.npc({"name": "Eric", "picks": ["WAR", "PSY", "STR", "Pattern", "WAR"]})
    table.send(table.gm, [table.corwin, eric], WARFARE)
    assert "on a later slot" in latest(table, table.gm)
    assert "tie-break is strict" not in words(table.get(table.ann, table.url("rules")))
    set_strict(table)
    table.send(table.gm, [table.corwin, eric], WARFARE)
    assert "Evenly matched" in latest(table, table.ann)
    assert "Corwin wins" in table.page(table.ann)
    assert "1 Corwin, Eric tied #1 #2 / #1 #5 3 Bleys" in table.page(table.gm)
    assert "tie-break is strict" in words(table.get(table.ann, table.url("rules")))
    default = table.get(table.ann, reverse("default_rules", args=["pickfive"]))
    assert "Weight 28 24 22 21 20" in words(default)
    assert "tie-break is strict" not in words(default)


def test_a_players_attempt_shows_nothing_of_the_foe_and_goes_to_the_gm(table):
    pair = [table.corwin, table.dalt]
    assert "Warband" in words(table.send(table.gm, pair, WARFARE, do=""))
    preview = words(table.send(table.ann, pair, WARFARE, do=""))
    assert "weight 28 + 24 = 52" in preview
    assert not [secret for secret in ("Warband", "wins", "weight 22") if secret in preview]
    assert table.send(table.ann, pair, {"ground": "Holding: Warband"}).status_code == 422

    attempt = table.contest(table.ann, pair, WARFARE)
    assert (attempt.progress, attempt.entry) == (Progress.WAITING, None)
    table.contest(table.gm, pending=attempt)
    assert "Corwin wins" in latest(table, table.ben)


def test_with_no_opponent_the_gm_says_how_it_goes(table):
    attempt = table.contest(table.ann, [table.corwin], {"ground": "Endurance"})
    undecided = table.send(table.gm, [table.corwin], {"ground": "Endurance"}, pending=attempt)
    assert (undecided.status_code, "say how it goes" in words(undecided)) == (422, True)
    table.contest(table.gm, terms={"result": "success"}, pending=attempt)
    assert latest(table, table.ben) == "Corwin: Endurance | Success"


def test_a_contest_needs_ground(table):
    response = table.send(table.gm, [table.corwin, table.dalt])
    assert response.status_code == 422
    assert "Choose an Attribute" in words(response)


def test_asked_players_meet_in_one_contest_and_may_choose_other_ground(table):
    [asked] = table.ask([table.corwin, table.bleys], {"ground": "Psyche"})
    table.contest(table.ann, sides={table.corwin: {"ground": ["Warfare"]}}, pending=asked)
    table.contest(table.ben, pending=asked)
    table.contest(table.gm, pending=asked)
    assert "Warfare against Psyche | Corwin wins" in latest(table, table.ben)


def test_a_rerun_is_a_preview_that_keeps_the_audience(table):
    pair = [table.corwin, table.dalt]
    contest = table.contest(table.gm, pair, WARFARE, audience="gm", title="Old title")
    before = table.campaign.entries.count()
    response = table.post(table.gm, table.url("pickfive:rerun", contest.uid), do="on:Strength")
    assert "Dalt wins" in words(response)
    assert "Seen by only the GM" in words(response)
    assert "Old title" not in response.content.decode()
    assert table.campaign.entries.count() == before


def test_the_ladder_is_for_the_gm_and_marks_ties(table):
    for name in ("Benedict", "Fiona", "Merlin", "Luke", "Mandor"):
        table.npc(FILES[name], hidden=True)
    table.npc({"name": "Guard", "scale": "mortal", "picks": ["WAR"] * 5})
    page = words(table.get(table.gm, table.url("pickfive:ladder")))
    assert (
        "Warfare 1 Benedict #1 #2 #3 #4 2 Corwin #1 #2 3 Bleys #2 #3 4 Dalt #3 5 Luke #4 "
        "6 Fiona, Merlin, Mandor tied unranked 9 Guard mortal #1 #2 #3 #4 #5"
    ) in page
    assert "Logrus 1 Merlin, Mandor tied #1 Trump" in page
    assert "Warband 1 Dalt #5" in page
    assert table.get(table.ann, table.url("pickfive:ladder")).status_code == 403
    assert "Ladder" not in table.page(table.ann)


def test_the_gms_pages_take_no_more_queries_for_a_larger_cast(table):
    def queries():
        counts = []
        for name in ("table", "pickfive:ladder"):
            with CaptureQueriesContext(connection) as captured:
                assert table.get(table.gm, table.url(name)).status_code == 200
            counts.append(len(captured))
        return counts

    queries()
    small = queries()
    for sheet in FILES.values():
        table.npc(sheet)
    assert queries() == small
    assert max(small) <= 15
