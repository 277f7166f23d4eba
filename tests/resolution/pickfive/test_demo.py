from resolution import systems
from resolution.demo.scripted import ScriptedCampaign
from resolution.models import Progress
from tests.table import client_for, words


def test_the_demo_has_a_history_a_secret_and_something_waiting(db):
    stage = ScriptedCampaign("pickfive")
    systems.get("pickfive").demo(stage)
    campaign = stage.campaign
    assert 30 <= campaign.entries.count() <= 50
    assert campaign.sessions.count() == 2
    assert campaign.contests.filter(progress=Progress.WAITING).count() == 1
    assert campaign.contests.filter(audience="gm", sides__character__name="Vessarine Quill")

    def table(seat):
        return words(client_for(seat).get(campaign.get_absolute_url()))

    assert "Vessarine Quill" in table(stage.gm)
    for player in stage.players:
        page = table(player)
        assert "The wine merchant wins" in page
        assert not [secret for secret in ("Vessarine", "Luke", "Dalt", "drugged") if secret in page]
