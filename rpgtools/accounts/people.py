"""What happens to a person's seats when they sign in, sign out or leave for good."""

from django.db import transaction
from django.db.models import QuerySet

from rpgtools.campaigns import signals
from rpgtools.campaigns.acts import lock
from rpgtools.campaigns.models import Campaign, Holding, User
from rpgtools.refusal import Refusal
from rpgtools.text import listed


@transaction.atomic
def merge(guest: User, user: User) -> None:
    """A guest has signed in, and brings everything along."""
    for holding in guest.holdings.filter(seat__in=user.holdings.values("seat")):
        earlier = user.holdings.filter(seat=holding.seat_id, chosen__lt=holding.chosen)
        earlier.update(chosen=holding.chosen)
    guest.holdings.exclude(seat__in=user.holdings.values("seat")).update(user=user)
    guest.pictures.update(owner=user)
    signals.user_merged.send(User, guest=guest, user=user)
    if guest.name and not user.name:
        user.name = guest.name
        user.save(update_fields=["name"])
    User.objects.filter(pk=guest.pk).delete()


def run_by(user: User) -> QuerySet[Campaign]:
    held = user.holdings.filter(seat__is_gm=True, seat__active=True)
    return Campaign.objects.filter(pk__in=held.values("seat__campaign")).order_by("pk")


def run_only_by(user: User) -> QuerySet[Campaign]:
    """The campaigns in which no other user holds a GM's seat."""
    others = Holding.objects.filter(seat__is_gm=True, seat__active=True).exclude(user=user)
    return run_by(user).exclude(pk__in=others.values("seat__campaign"))


def delete(user: User) -> None:
    """Their seats, and all that was played from them, belong to the campaigns and stay."""
    with transaction.atomic():
        campaign_ids = sorted(set(user.holdings.values_list("seat__campaign", flat=True)))
        for campaign_id in campaign_ids:
            lock(campaign_id)  # or two co-GMs could leave at once, each counting on the other
        if orphans := [campaign.name for campaign in run_only_by(user)]:
            raise Refusal(
                f"You are the only GM of {listed(orphans)}. Make someone else a co-GM, or delete "
                "the campaign, first."
            )
        User.objects.filter(pk=user.pk).delete()
    for campaign_id in campaign_ids:
        signals.committed.send(User, campaign_id=campaign_id)
