"""Game sessions and scenes, which group the log."""

from django.utils import timezone

from rpgtools.campaigns import signals
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import GameSession, Scene
from rpgtools.campaigns.words import Words

SCENE = register(EntryKind("scene", "Scene", look="heading"))
SESSION = register(EntryKind("session", "Game session", look="heading", in_recap=False))


def start_scene(act: Act, name: str) -> None:
    """The table's next scene, whose name every player reads."""
    act.go_to(None)
    campaign = act.campaign
    campaign.scene = Scene.objects.create(campaign=campaign, session=_session(act), name=name)
    campaign.save(update_fields=["scene"])
    act.log(SCENE, Words(title=name))
    signals.scene_started.send(Scene, act=act)
    act.stale()


def end_session(act: Act, name: str = "") -> GameSession:
    """Close the game session under this name. The next one opens at once."""
    act.go_to(None)
    campaign, session = act.campaign, _session(act)
    session.name, session.ended = name or session.name, timezone.now()
    session.save()
    act.log(SESSION, Words(title=f"End of {session}"))
    signals.session_ended.send(GameSession, act=act, session=session)
    campaign.session = GameSession.objects.create(campaign=campaign, number=session.number + 1)
    campaign.scene = None
    campaign.save(update_fields=["session", "scene"])
    act.stale()
    return session


def _session(act: Act) -> GameSession:
    assert act.campaign.session
    return act.campaign.session
