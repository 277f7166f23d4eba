"""Prepared scenes: writing them, their order, and what starting one does."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters import disclosure, services, tags
from resolution.preparing.models import PreparedScene
from rpgtools import limits
from rpgtools.campaigns import seating
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.models import Entry, Scene
from tests.factories import BrawnNPCFactory
from tests.markup import Page
from tests.resolution.archive.archives import exported, imported
from tests.table import words


@pytest.fixture
def mill(table):
    """The innkeeper is on stage. At the mill, Luke is to appear masked, and a spy to lurk."""
    table.innkeeper = BrawnNPCFactory(campaign=table.campaign, name="Innkeeper")
    table.luke, table.spy = (table.waiting_npc({"name": name}) for name in ("Luke", "Spy"))
    with table.changing(table.luke):
        disclosure.set_alias(table.luke, "The miller")
    return table.prepare(
        "The mill", "The wheel **turns**.", "Hush, a trap.", seen=[table.luke], hidden=[table.spy]
    )


def start_button(table, prepared):
    """Opens "New scene…", and returns a function that presses Start as it was shown."""
    action = table.url("start_scene", prepared.uid)
    forms = Page(table.get(table.gm, table.url("scene"), htmx=True)).forms
    (form,) = (form for form in forms if form.action == action)
    return lambda: table.post(table.gm, action, form.pressing("start"))


def on_stage(table):
    npcs = table.campaign.characters.filter(is_npc=True, in_scene=True)
    return set(npcs.values_list("name", flat=True))


def test_starting_brings_its_own_cast_and_posts_its_text(table, mill):
    offered = words(table.get(table.gm, table.url("scene"), htmx=True))
    assert "The mill Seen: Luke (as The miller) Hidden: Spy" in offered
    assert "mill" not in table.page(table.ann)

    assert start_button(table, mill)()["HX-Redirect"] == table.url("table")
    assert on_stage(table) == {"Luke", "Spy"}
    page = table.get(table.ann, table.url("table")).text
    assert "The wheel <strong>turns</strong>." in page
    assert "Narrator" in page
    assert "The miller appears." in page
    assert [secret for secret in ("Luke", "Spy", "Hush", mill.uid) if secret in page] == []


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[[luke]] waits, with a SPY.", "Luke and Spy"),
        ("[[Luke|The miller]] pours lukewarm tea by a spyglass.", None),
    ],
)
def test_the_gm_is_warned_of_a_text_that_gives_a_name_away(table, mill, text, named):
    table.post(table.gm, mill.get_absolute_url(), text=text)
    for url in (mill.get_absolute_url(), table.url("prepared_scenes"), table.url("scene")):
        said = re.search("the true name of (.*?)[.]", words(table.get(table.gm, url)))
        assert (said and said[1]) == named


def test_the_notes_are_at_the_table_while_the_scene_runs(table, mill):
    assert "Hush" not in table.page(table.gm)
    start_button(table, mill)()
    table.post(table.gm, table.url("scene_notes", mill.uid), notes="Hush, two traps.")
    assert "Hush, two traps." in table.page(table.gm)
    assert "Hush" not in table.get(table.gm, table.url("table"), **{"as": table.ann.uid}).text
    table.post(table.gm, table.url("scene"), do="scene", scene="The road")
    assert "Hush" not in table.page(table.gm)


def test_a_side_scene_reaches_its_members_alone(table, mill):
    with table.changing(table.spy) as act:
        disclosure.reveal(act, table.spy, only(table.ben))
    table.ann.refresh_from_db()
    before = table.page(table.ann), table.ann.revision
    sent = {"where": "side", "players": table.ben.uid, "text": "Typed just now"}
    answer = table.post(table.gm, mill.get_absolute_url(), sent, do="start")

    scene = Scene.objects.get(is_side=True)
    assert answer["HX-Redirect"].endswith(f"?side={scene.uid}")
    read = table.page(table.inside(scene, table.ben))
    assert "Typed just now" in read
    assert "The miller appears." in read
    assert "Hush" in table.page(table.inside(scene, table.gm))
    assert "Hush" not in table.page(table.gm)
    table.ann.refresh_from_db()
    assert (table.page(table.ann), table.ann.revision) == before
    assert "Innkeeper" in on_stage(table)


def test_a_side_scene_whose_players_have_left_does_not_start(table, mill):
    table.post(table.gm, mill.get_absolute_url(), where="side", players=table.ben.uid)
    table.do(table.gm, seating.remove, table.ben)
    answer = table.post(table.gm, table.url("start_scene", mill.uid), do="start")
    assert "Choose who is in this side scene" in answer.text
    assert not Scene.objects.exists()


def test_someone_whom_one_player_knows_is_not_called_simply_hidden(table, mill):
    with table.changing(table.spy) as act:
        disclosure.reveal(act, table.spy, only(table.ben))
    assert "Hidden: Spy (but seen by Ben)" in words(table.get(table.gm, mill.get_absolute_url()))


@pytest.mark.parametrize("meanwhile", ["reveal", "side", "started"])
def test_start_does_nothing_but_what_it_showed(table, mill, meanwhile):
    press = start_button(table, mill)
    if meanwhile == "reveal":
        table.post(table.gm, table.url("prepared_cast", mill.uid), do=f"reveal:{table.spy.uid}")
    elif meanwhile == "side":
        table.post(table.gm, mill.get_absolute_url(), where="side", players=table.ben.uid)
    else:
        press()
    logged = Entry.objects.count()
    assert "Nothing was done" in press().text
    assert Entry.objects.count() == logged


def test_the_retired_and_the_deleted_are_left_out(table, mill):
    with table.changing(table.luke) as act:
        services.retire(act, table.luke, retired=True)
    table.do(table.gm, services.delete, table.spy)
    start_button(table, mill)()
    assert on_stage(table) == set()
    assert "miller" not in table.page(table.ann)


def test_a_plain_new_scene_keeps_only_who_comes_along(table, mill):
    guide = BrawnNPCFactory(campaign=table.campaign, name="Guide")
    form = Page(table.get(table.gm, table.url("scene"), htmx=True)).form_with("scene")
    table.post(table.gm, form.action, form.pressing("scene", scene="The road", staying=guide.uid))
    assert on_stage(table) == {"Guide"}
    assert table.campaign.characters.filter(is_npc=False, in_scene=True).count() == 2


def test_scenes_keep_the_order_that_they_are_given(table, mill):
    ford, _, keep = (table.prepare(title) for title in ("Ford", "Gate", "Keep"))
    start_button(table, mill)()
    for prepared, way in [(keep, "first"), (keep, "up"), (ford, "down"), (ford, "down")]:
        table.post(table.gm, table.url("arrange_scene", prepared.uid), do=way)
    offered = Page(table.get(table.gm, table.url("scene"), htmx=True)).forms[1:]
    titles = [PreparedScene.objects.get(uid=f.action.split("/")[-3]).title for f in offered]
    assert titles == ["Keep", "Gate", "Ford"]


def test_deleting_one_leaves_its_npcs_and_its_log(table, mill):
    start_button(table, mill)()
    table.post(table.gm, table.url("arrange_scene", mill.uid), do="delete")
    assert on_stage(table) == {"Luke", "Spy"}
    assert "The wheel turns" in table.page(table.ann)
    late = table.post(table.gm, mill.get_absolute_url(), notes="More")
    assert (late.status_code, late.text) == (404, "That prepared scene has been deleted.")


def test_two_gms_writing_at_once_lose_nothing(table, mill):
    form = Page(table.get(table.gm, mill.get_absolute_url())).forms[0]
    table.post(table.gm, form.action, form.values, text="Theirs")
    answer = table.post(table.gm, form.action, form.pressing("start", text="Mine", notes="Kept"))
    mill.refresh_from_db()
    assert (answer.status_code, mill.text, mill.notes) == (422, "Theirs", "Kept")
    assert "Mine" in answer.text
    assert not Scene.objects.exists()


def test_an_npc_made_inside_one_waits_hidden_and_off_stage(table, mill):
    sent = {"quick-name": "Rat", "quick-count": 2, "quick-shown": "on"}
    table.post(table.gm, table.url("prepared_npc", mill.uid), sent, do="add")
    assert on_stage(table) == {"Innkeeper"}
    assert "Rat" not in words(table.get(table.ann, table.url("cast")))
    start_button(table, mill)()
    assert "Rat 2 appears." in table.page(table.ann)


def test_limits_are_named_and_nothing_is_half_done(table, mill, monkeypatch):
    monkeypatch.setattr(limits, "PREPARED_SCENES", 1)
    monkeypatch.setattr(limits, "PREPARED_CAST", 3)
    assert (
        "1 prepared scenes at most"
        in table.post(table.gm, table.url("prepared_scenes"), title="x").text
    )
    rats = {"quick-name": "Rat", "quick-count": 2}
    assert "would have 4" in table.post(table.gm, table.url("prepared_npc", mill.uid), rats).text
    assert not table.campaign.characters.filter(name__startswith="Rat").exists()
    long = table.post(table.gm, mill.get_absolute_url(), title="", text="x" * (limits.POST + 1))
    assert "holds 20000 characters at most" in long.text
    assert "Give the scene a name" in long.text


def test_an_archive_carries_a_running_side_scene_with_its_notes(table, mill):
    table.post(table.gm, mill.get_absolute_url(), where="side", players=table.ben.uid, do="start")
    table.do(table.gm, tags.add, [table.spy], ["court"])
    gm = imported(exported(table.campaign))
    assert tags.of(gm.campaign.characters.get(name="Spy")) == ["court"]
    listed = words(table.get(gm, reverse("prepared_scenes", args=[gm.campaign.uid])))
    assert "Running now The mill A side scene for only Ben and the GM . Seen: Luke" in listed
    there = table.inside(gm.campaign.scenes.get(), gm)
    assert "Hush, a trap." in table.get(there, gm.campaign.get_absolute_url()).text


def test_more_scenes_and_npcs_take_no_more_queries(table, mill):
    def queries():
        urls = table.url("prepared_scenes"), table.url("scene"), table.url("cast")
        with CaptureQueriesContext(connection) as made:
            for url in (*urls, mill.get_absolute_url()):
                assert table.get(table.gm, url).status_code == 200
        return len(made)

    queries()
    few = queries()
    for number in range(3):
        npc = table.waiting_npc({"name": f"Rat {number}"}, f"tag {number}")
        table.prepare(f"Scene {number}", seen=[npc], hidden=[table.spy])
        table.post(table.gm, table.url("cast_several"), do=f"add:{mill.uid}", npc=npc.uid)
    queries()
    assert queries() == few
    assert mill.roles.count() == 5
