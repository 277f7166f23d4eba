from resolution.demo import campaigns
from resolution.models import Progress
from tests.table import read_by


def test_the_demo_has_a_history_a_secret_and_something_waiting(db):
    demo = campaigns.play("pickfive")
    campaign = demo.campaign
    assert 30 <= campaign.entries.count() <= 50
    assert campaign.sessions.count() == 2
    assert campaign.contests.filter(progress=Progress.WAITING).count() == 1
    assert campaign.contests.filter(audience="gm", sides__character__name="Vessarine Quill")

    assert "Vessarine Quill" in read_by(demo.gm)
    for player in demo.players:
        page = read_by(player) + read_by(player, "history")
        assert "The wine merchant wins" in page
        assert not [secret for secret in ("Vessarine", "Luke", "Dalt", "drugged") if secret in page]
