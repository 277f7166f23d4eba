"""The GM's tags, and acting on several NPCs at once."""

import pytest
from django.urls import reverse

from characters import disclosure, tags
from characters.models import Character
from rpgtools import limits
from rpgtools.campaigns import seating
from tests import pictures
from tests.factories import BrawnNPCFactory, CampaignFactory, gm_of
from tests.markup import Page
from tests.table import words


@pytest.fixture
def npcs(table):
    """Ada is known and on stage. Bo, who passes as Zed, and Cy are hidden and off stage."""
    ada = BrawnNPCFactory(campaign=table.campaign, name="Ada")
    bo, cy = (table.waiting_npc({"name": name}) for name in ("Bo", "Cy"))
    with table.changing(bo):
        disclosure.set_alias(bo, "Zed")
    return [ada, bo, cy]


def press(table, npcs, do, **more):
    return table.post(table.gm, table.url("several_npcs"), npc=[n.uid for n in npcs], do=do, **more)


def names(**lookups):
    return "".join(sorted(c.name for c in Character.objects.filter(is_npc=True, **lookups)))


def revision(seat):
    seat.refresh_from_db()
    return seat.revision


def test_into_the_scene_and_out_of_it(table, npcs):
    before = revision(table.ann)
    assert "Still hidden: Bo and Cy." in press(table, npcs, "enter")["HX-Trigger"]
    assert (names(in_scene=True), revision(table.ann)) == ("AdaBoCy", before)
    press(table, npcs[:2], "exit")
    assert names(in_scene=True) == "Cy"
    assert revision(table.ann) != before


def test_into_a_side_scene_changes_nothing_at_the_table(table, npcs):
    cellar, before = table.side_scene("Cellar", table.ben), revision(table.ann)
    press(table, npcs, f"enter:{cellar.uid}")
    assert names(appearances__scene=cellar.pk) == "AdaBoCy"
    assert (names(in_scene=True), revision(table.ann)) == ("Ada", before)


def test_revealing_names_them_first_and_hints_at_no_true_name(table, npcs):
    dialog = table.get(table.gm, table.url("several_npcs"), htmx=True, npc=[n.uid for n in npcs])
    assert "Reveal Bo (as Zed) and Cy to the whole table?" in dialog.text
    form = Page(dialog).form_with("reveal")
    table.post(table.gm, form.action, form.pressing("reveal"))
    read = table.page(table.ann)
    assert read.index("Cy appears.") < read.index("Zed appears.")
    assert read.count("Ada appears.") == 1
    assert "Bo" not in read.split()


def test_a_cards_own_reveal_ignores_who_is_ticked(table, npcs):
    press(table, npcs, f"reveal:{npcs[2].uid}")
    assert names(hidden=True) == "Bo"


def test_retiring_and_bringing_back(table, npcs):
    press(table, npcs[:2], "retire")
    press(table, npcs, "enter")
    assert (names(retired=True), names(in_scene=True, retired=False)) == ("AdaBo", "Cy")
    press(table, npcs, "return")
    assert names(retired=True) == ""


def test_a_tag_has_one_spelling_and_is_the_gms_secret(table, npcs):
    press(table, npcs[:1], "tag", tags="Traitors, #Émigrés,, traitors")
    press(table, npcs, "tag", tags="emigres")
    press(table, npcs[2:], "untag:Émigrés")
    assert list(map(tags.of, npcs)) == [["Émigrés", "Traitors"], ["Émigrés"], []]
    assert "#Émigrés 2 #Traitors 1" in words(table.get(table.gm, table.url("cast")))
    assert "Traitors" not in table.get(table.ann, table.url("cast")).text
    assert "Traitors" not in table.get(table.gm, reverse("download_sheet", args=[npcs[0].uid])).text


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        (" , ", "Type a tag"),
        ("x" * 31, "holds 30 characters at most"),
        (",".join("abcdefghijklm"), "12 tags at most"),
        (",".join("abcdefghijkl"), "Cy would have more than 12 tags"),
    ],
)
def test_bad_tags_are_refused_whole(table, npcs, typed, why):
    press(table, npcs[2:], "tag:first")
    assert why in press(table, npcs, "tag", tags=typed).text
    assert list(map(tags.of, npcs)) == [[], [], ["first"]]


def test_a_bad_choice_does_nothing(table, npcs, monkeypatch):
    assert "Choose at least one" in press(table, [], "retire").text
    assert press(table, [*npcs, table.ox], "retire").status_code == 404
    monkeypatch.setattr(limits, "NPCS_CHOSEN", 2)
    assert "at most 2 at once; you have 3" in press(table, npcs, "retire").text
    assert not Character.objects.filter(retired=True).exists()


def test_copies_arrive_hidden_and_off_stage_with_all_that_the_gm_wrote(table, npcs, quick_decoder):
    there = gm_of(CampaignFactory(system="brawn"))
    npcs[0].update(gm_notes="Owes money")
    pictures.portray(npcs[0], "blue")
    press(table, npcs, "tag:court")
    assert press(table, npcs, f"copy:{there.uid}").status_code == 404
    seating.hold(there, table.client(table.gm).user)
    press(table, npcs, f"copy:{there.uid}")

    assert names(campaign=there.campaign, hidden=True, in_scene=False) == "AdaBoCy"
    ada, bo, _ = there.campaign.characters.order_by("name")
    assert (ada.gm_notes, tags.of(ada), bo.alias) == ("Owes money", ["court"], "Zed")
    assert ada.portrait_id not in (None, npcs[0].portrait_id)


def test_a_second_copy_asks_first(table, npcs):
    there = gm_of(CampaignFactory(system="brawn", name="Sequel"))
    seating.hold(there, table.client(table.gm).user)
    press(table, npcs[:2], f"copy:{there.uid}")
    question = "Sequel already has Ada and Bo. Copy all the same?"
    asked = press(table, npcs, f"copy:{there.uid}")
    assert asked.status_code == 428
    assert question in words(asked)
    alone = table.post(table.gm, reverse("copy_sheet", args=[npcs[0].uid]), do=f"copy:{there.uid}")
    assert (alone.status_code, names(campaign=there.campaign)) == (428, "AdaBo")
    press(table, npcs, f"copy:{there.uid}", confirmed=question)
    assert names(campaign=there.campaign) == "AdaAdaBoBoCy"


def test_only_what_is_made_at_the_table_starts_on_stage(table, npcs):
    table.post(table.gm, table.url("quick_npc"), {"quick-name": "Quick", "quick-shown": "on"})
    table.post(table.gm, table.url("new_character") + "?npc", name="Built")
    table.post(table.gm, table.url("add_to_scene"), {"quick-name": "Unplanned"}, do="add")
    for page in ("cast", "table"):
        headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{table.url(page)}"}
        table.client(table.gm).post(
            reverse("duplicate_character", args=[npcs[0].uid]), headers=headers
        )
    assert names(in_scene=True) == "AdaAda 3Unplanned"
    assert names(in_scene=False) == "Ada 2BoBuiltCyQuick"
