import pytest
from django.conf import settings

from characters import moves, systems
from resolution.demo import campaigns
from resolution.notebook.models import Page
from rpgtools.campaigns import unread, visible_scenes


@pytest.mark.parametrize("system", settings.SYSTEMS)
def test_each_demo_shows_the_whole_product(db, system):
    demo = campaigns.play(system)
    player = demo.players[0]
    for seat in (demo.gm, player):
        assert 0 < int(unread.of(seat).label) < 10
        assert any(scene.live for scene in visible_scenes.known_to(seat))
    assert Page.objects.filter(campaign=demo.campaign).count() > 2
    assert demo.campaign.prepared_scenes.filter(runs=None).exists()
    has_moves = systems.get(system).move_type is not None
    assert any(move.name for move in moves.of(player.characters.get())) == has_moves
