from factory.django import DjangoModelFactory

from rpgtools.campaigns import seating
from rpgtools.campaigns.models import Campaign


class CampaignFactory(DjangoModelFactory):
    """A new campaign with its GM's seat, which nobody holds yet: see `gm_of`."""

    class Meta:
        model = Campaign

    name = "The Test"
    system = "brawn"
    gm_name = "Gail"

    @classmethod
    def _create(cls, model, name, system, gm_name, **columns):
        campaign = seating.create_campaign(name, system, gm_name).campaign
        for column, value in columns.items():
            setattr(campaign, column, value)
        campaign.save(update_fields=columns)
        return campaign


def gm_of(campaign):
    return campaign.seats.filter(is_gm=True, active=True).earliest("pk")
