"""NPCs whom only some players know."""

from django.urls import reverse

from characters.visibility import Cast
from tests.factories import BrawnNPCFactory
from tests.table import words


def press(table, seat, name, npc, **fields):
    return table.post(seat, reverse(name, args=[npc.uid]), **fields)


def npcs(seat):
    return [each.name for each in Cast(seat).npcs]


def test_an_npc_is_revealed_to_one_player_and_named_as_the_whole_audience_knows_them(table):
    fiona = BrawnNPCFactory(campaign=table.campaign, name="Fiona", hidden=True)
    dialog = words(table.get(table.gm, reverse("character_tools", args=[fiona.uid])))
    assert "Reveal to Ann Reveal to Ben" in dialog
    press(table, table.gm, "set_alias", fiona, do=f"reveal:{table.ann.uid}")
    assert (npcs(table.ann), npcs(table.ben)) == (["Fiona"], [])
    assert "Known only to Ann" in table.page(table.gm)

    table.contest(table.gm, [table.ox, fiona])
    assert "Ox against Fiona" not in table.history(table.ann)
    assert "Fiona" not in table.page(table.ben) + table.history(table.ben)
    press(table, table.gm, "hide_npc", fiona)
    assert npcs(table.ann) == []


def test_a_reveal_or_an_unmasking_in_a_side_scene_is_for_its_members(table, cellar):
    gm = table.inside(cellar, table.gm)
    fiona = BrawnNPCFactory(campaign=table.campaign, name="Fiona", hidden=True)
    luke = BrawnNPCFactory(campaign=table.campaign, name="Rinaldo", alias="Luke")
    press(table, gm, "reveal_npc", fiona)
    press(table, gm, "unmask_npc", luke)
    assert (npcs(table.ann), npcs(table.ben)) == (["Fiona", "Rinaldo"], ["Luke"])
    assert f"card-{fiona.uid}" not in table.get(table.ann, table.url("table")).text

    table.contest(gm, [table.ox, luke])
    table.contest(table.gm, [table.ox, luke])
    assert "Rinaldo" in table.page(table.inside(cellar, table.ann))
    assert "Rinaldo" not in table.page(table.ben) + table.history(table.ben)
    sharing = words(table.get(table.gm, table.url("side_scene", cellar.uid)))
    assert "They will read of Fiona and Rinaldo, who passes as Luke" in sharing


def test_a_player_acts_against_someone_whom_only_they_know(table, cellar):
    ann = table.inside(cellar, table.ann)
    fiona = BrawnNPCFactory(campaign=table.campaign, name="Fiona", hidden=True)
    press(table, table.inside(cellar, table.gm), "reveal_npc", fiona)
    assert f'value="{fiona.uid}"' in table.send(ann, [table.ox], against=fiona.uid).content.decode()
    table.send(ann, [table.ox], do="again")
    assert [c.sides.count() for c in table.campaign.contests.filter(side_scene=cellar.pk)] == [2, 2]
    assert "In the side scene The cellar Ox against Fiona" in table.page(table.gm)
    assert "no attempt yet" in words(table.send(table.ann, [table.ox], do="again"))


def test_a_contest_is_never_redone_in_another_scene(table, cellar):
    contest = table.contest(table.inside(cellar, table.gm), [table.ox, table.wren])
    tools = table.url("entry_tools", contest.entry.uid)
    assert "from the tab “The cellar”" in words(table.post(table.gm, tools, do="redo"))
    form = words(table.post(table.inside(cellar, table.gm), tools, do="redo"))
    assert "In The cellar · Seen by only Ann and the GM" in form
