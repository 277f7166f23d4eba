"""A full table: 8 PCs and 40 NPCs, of whom 14 are in the scene."""

import json

from rpgtools.campaigns.models import Campaign
from tests.factories import NPCFactory, PCFactory, SeatFactory

PCS = ["Isaura", "Garrick", "Odile of the Reeds", "Brannoch", "Søren", "Tamsin", "Old Wen"]
NAMED = ["Captain Hesper Dray", "The ferryman", "Fiona", "Mother Agathe", "Dalt", "The steward"]
IN_SCENE = 14


def fill(uid):
    """Run it in the server's database. One more PC is left for a player to make."""
    campaign = Campaign.objects.get(uid=uid)
    for number, name in enumerate(PCS):
        seat = SeatFactory(campaign=campaign, name=f"Player {number}")
        PCFactory(seat=seat, name=name, example=number, approved=True)
    for number, name in enumerate([*NAMED, *(f"Guard {n}" for n in range(1, 35))]):
        npc = NPCFactory(campaign=campaign, name=name, hidden=name == "Dalt")
        npc.update(in_scene=number < IN_SCENE)
    print(json.dumps(campaign.characters.count()))
