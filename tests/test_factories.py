"""What each factory makes when it is told little. Other tests rely on these defaults."""

import pytest
from django.conf import settings
from django.urls import reverse

from characters.arabian import store as arabian
from characters.arabian.rules.sheet import Pools
from characters.files import sheet_file
from characters.visibility import problems
from tests import factories
from tests.factories import ArabianNPCFactory, NotAmberNPCFactory, PickFiveNPCFactory

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("kind", ["PC", "NPC"])
@pytest.mark.parametrize("system", ["Brawn", "PickFive", "NotAmber", "Arabian"])
def test_with_no_arguments_a_character_is_legal_and_in_a_campaign_of_its_system(system, kind):
    character = getattr(factories, f"{system}{kind}Factory")()
    assert character.campaign.system == system.lower()
    assert character.is_npc == (kind == "NPC")
    assert list(problems(character)) == []


@pytest.mark.parametrize("system", settings.SYSTEMS)
def test_a_pc_is_approved_unless_it_is_a_draft(system):
    seat = factories.SeatFactory(campaign__system=system)
    assert factories.PCFactory(seat=seat).stage == "approved"
    assert factories.PCFactory(seat=seat, draft=True).stage == "draft"
    assert problems(factories.PCFactory(seat=seat, draft=True, blank=True))


def test_players_know_an_npc_by_its_name_by_a_false_one_or_not_at_all():
    assert factories.NPCFactory(name="Luke").public_name == "Luke"
    assert factories.NPCFactory(name="Luke", masked=True).public_name == "A stranger"
    assert factories.NPCFactory(name="Luke", hidden=True).public_name == "Someone unseen"


def test_traits_choose_an_npcs_scale_tier_or_grade():
    assert sheet_file.dump(PickFiveNPCFactory(elder=True))["scale"] == "elder"
    assert sheet_file.dump(NotAmberNPCFactory(dragon=True))["tier"] == 5
    assert arabian.sheet_of(ArabianNPCFactory(legend=True)).pools == Pools(10, 6)
    assert arabian.sheet_of(ArabianNPCFactory(example="Samira the Moth")).pools is None


def test_a_seat_may_be_a_co_gms_or_have_been_given_up():
    campaign = factories.CampaignFactory()
    factories.SeatFactory(campaign=campaign, name="Co", is_gm=True)
    factories.SeatFactory(campaign=campaign, name="Gone", active=False)
    seats = campaign.seats.order_by("pk").values_list("name", "is_gm", "active")
    assert list(seats) == [("Gail", True, True), ("Co", True, True), ("Gone", False, False)]


def test_a_user_with_an_account_signs_in_and_finds_their_seat(client):
    user = factories.UserFactory(account=True, holds=[seat := factories.SeatFactory()])
    client.post(reverse("sign_in"), {"username": user.username, "password": factories.PASSWORD})
    assert client.get(seat.campaign.get_absolute_url()).status_code == 200
