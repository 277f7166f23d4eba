"""Connecting a webhook, and all that pauses or ends one."""

from typing import Any

from django.conf import settings
from django.db.models import Max, Q, QuerySet

from resolution.discord import queueing
from resolution.discord.addresses import Address
from resolution.discord.models import Copy, Delivery, Webhook
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.models import Campaign, Seat
from rpgtools.refusal import Refusal

RESTORED = (
    "The site was restored from a backup, and what was waiting was dropped. Resume it if this is "
    "the site that you play on."
)


def connect(act: Act, seat: Seat | None, address: Address) -> Webhook:
    """A player's seat's webhook or, with no seat, the campaign's."""
    _refuse_if_off()
    others = act.campaign.webhooks
    if seat and seat.is_gm:
        raise Refusal("A GM’s seat can’t have a webhook: it would be sent every secret.")
    if others.filter(seat=seat).exists():
        raise Refusal("A webhook is connected here already. Disconnect that one first.")
    if others.filter(number=address.number, thread=address.thread).exists():
        raise Refusal(
            "This campaign already sends other people’s news to that webhook. Secrets need a "
            "channel or a thread of their own."
        )
    webhook = others.create(
        seat=seat,
        number=address.number,
        token=address.token,
        thread=address.thread,
        connected_by=act.seat,
        after=act.campaign.entries.aggregate(last=Max("pk"))["last"] or 0,
    )
    _changed(act, webhook)
    return webhook


def disconnect(act: Act, webhook: Webhook) -> None:
    webhook.delete()
    _changed(act, webhook)


def resume(act: Act, webhook: Webhook) -> None:
    _refuse_if_off()
    if webhook.stopped:
        _row(webhook).update(stopped=False, trouble="", failures=0, connected_by=act.seat)
        queueing.wake_couriers()
        _changed(act, webhook)


def send_test(act: Act, webhook: Webhook) -> None:
    _refuse_if_off()
    if webhook.stopped:
        raise Refusal("This webhook is stopped. Resume it first.")
    webhook.deliveries.get_or_create(entry=None)
    queueing.wake_couriers()
    _changed(act, webhook)


def stopped_for(seat: Seat) -> QuerySet[Webhook]:
    """The stopped webhooks that this seat should be told of."""
    own = Q(seat=None) | Q(connected_by=seat) if seat.is_gm else Q(seat=seat)
    stopped = Webhook.objects.filter(own, campaign=seat.campaign_id, stopped=True)
    return stopped.select_related("seat").order_by("pk")


def on_seat_changed(act: Act, seat: Seat, **_: Any) -> None:
    if not act.campaign.is_relayed:
        return
    for webhook in act.campaign.webhooks.filter(seat=seat):
        disconnect(act, webhook)
    if not (seat.active and seat.is_gm):
        # It may lead to a channel of the former GM's own, where they would go on reading.
        why = f"{seat.name} connected it, and is no longer a GM. Resume it if its channel is right."
        for webhook in act.campaign.webhooks.filter(connected_by=seat, stopped=False):
            _row(webhook).update(stopped=True, trouble=why)
            _changed(act, webhook)


def on_restored(campaign: Campaign, **_: Any) -> None:
    """What waited may have been sent since the backup, and the first site may still be running."""
    if campaign.is_relayed:
        Delivery.objects.filter(webhook__campaign=campaign).delete()
        Copy.objects.filter(webhook__campaign=campaign, messages="").update(left_out=True)
        campaign.webhooks.update(stopped=True, trouble=RESTORED, courier="")


def _changed(act: Act, webhook: Webhook) -> None:
    act.campaign.is_relayed = act.campaign.webhooks.exists()
    act.campaign.save(update_fields=["is_relayed"])
    act.stale(only(webhook.seat))


def _row(webhook: Webhook) -> QuerySet[Webhook]:
    return Webhook.objects.filter(pk=webhook.pk)


def _refuse_if_off() -> None:
    if not settings.DISCORD:
        raise Refusal("Whoever runs this site has switched Discord off.")
