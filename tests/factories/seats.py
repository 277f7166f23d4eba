import factory
from factory.django import DjangoModelFactory

from rpgtools.campaigns import seating
from rpgtools.campaigns.acts import acting_as
from rpgtools.campaigns.models import Seat
from tests.factories.campaigns import CampaignFactory, gm_of


class SeatFactory(DjangoModelFactory):
    """A player who has joined. `is_gm=True` makes a co-GM, and `active=False` one who has left."""

    class Meta:
        model = Seat

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence("Player {}".format)
    is_gm = False
    active = True

    @classmethod
    def _create(cls, model, campaign, name, is_gm, active):
        seat = seating.join(campaign, name)
        if is_gm or not active:
            with acting_as(gm_of(campaign)) as act:
                seating.set_role(act, seat, gm=is_gm)
                if not active:
                    seating.remove(act, seat)
        return seat
