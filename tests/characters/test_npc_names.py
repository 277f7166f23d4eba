from characters import versions
from tests.factories import BrawnNPCFactory


def test_the_gm_gets_npcs_in_the_order_of_their_names(table):
    for name in ("Zane", "Guard 10", "Émile", "Guard 2"):
        BrawnNPCFactory(campaign=table.campaign, name=name)
    assert "Émile Guard 2 Guard 10 Zane" in table.page(table.gm)


def test_restoring_a_build_does_not_tell_players_an_npcs_earlier_name(table):
    npc = BrawnNPCFactory(campaign=table.campaign, name="Traitor")
    npc.name = "Cook"
    assert versions.plan_restore(npc, npc.versions.earliest("pk")).name == "Cook"
