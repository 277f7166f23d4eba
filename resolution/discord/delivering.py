"""Works through one webhook's deliveries, a request at a time, with no transaction open for it."""

import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from resolution.discord import api, markup, wording
from resolution.discord.api import Answer, Result
from resolution.discord.models import Copy, Delivery, Sent, Webhook
from resolution.discord.wording import Message
from rpgtools.campaigns import signals
from rpgtools.campaigns.acts import lock
from rpgtools.campaigns.models import Seat, new_uid
from rpgtools.server import long_work

HOLD = timedelta(seconds=90)  # longer than a step can take
FIRST_BACK_OFF, LONGEST_BACK_OFF = 2.0, 600.0  # seconds
MOST_FAILURES = 150  # about a day of them
NO_NAME = "rpgtools"
SETTLED = (Result.DONE, Result.NO_MESSAGE, Result.REFUSED)


@dataclass(frozen=True)
class Change:
    """One request that brings a channel nearer to what it should have."""

    method: str
    place: int
    message: Message | None = None


def deliver(webhook_id: int) -> None:
    """Until nothing waits or Discord says to stop. Does nothing if another courier has it."""
    courier, now = new_uid(), timezone.now()
    free = Webhook.objects.filter(pk=webhook_id, held_until__lte=now)
    if not free.update(courier=courier, held_until=now + HOLD):
        return
    held = Webhook.objects.filter(pk=webhook_id, courier=courier)
    try:
        while not long_work.stopping.is_set() and _step(held):
            pass
    except Exception:
        _note_fault(held)
        raise
    finally:
        held.update(courier="", held_until=timezone.now())


def next_change(wanted: list[Message], sent: list[Sent]) -> Change | None:
    """What must not remain goes first."""
    for place, (number, digest) in enumerate(sent):
        if number and (place >= len(wanted) or not digest):
            return Change("DELETE", place)
    for place, message in enumerate(wanted):
        if place == len(sent):
            return Change("POST", place, message)
        if sent[place].id and sent[place].digest != message.digest:
            return Change("PATCH", place, message)
    return None


def _step(held: QuerySet[Webhook]) -> bool:
    """Whether to go on. The entry is read afresh each time, since it may change at any moment."""
    ready = held.filter(stopped=False, not_before__lte=timezone.now(), campaign__purge_after=None)
    webhook = ready.select_related("campaign", "seat").first()
    delivery = webhook.deliveries.order_by("pk").first() if webhook else None
    if not webhook or not delivery:
        return False
    if delivery.entry_id is None:
        copy, wanted = Copy(), [wording.for_test(webhook)]
    elif found := webhook.copies.filter(entry=delivery.entry_id).first():
        copy, wanted = found, wording.for_copy(webhook, found)
    else:
        return False  # it has just been disconnected
    change = next_change(wanted, copy.sent)
    answer = _send(webhook, change, copy.sent) if change else None
    with transaction.atomic():
        lock(webhook.campaign_id)
        if not held.update(held_until=timezone.now() + HOLD):
            return False
        if change and answer:
            copy.sent = _after(change, answer, copy.sent, len(wanted))
            Copy.objects.filter(pk=copy.pk).update(messages=copy.messages, whole=copy.whole)
            _note(webhook, answer, is_test=delivery.entry_id is None)
        if not next_change(wanted, copy.sent):
            Delivery.objects.filter(pk=delivery.pk).delete()
    if answer and answer.for_all:
        until = _in(answer.wait)
        Webhook.objects.filter(not_before__lt=until).update(not_before=until)
    return True


def _send(webhook: Webhook, change: Change, sent: list[Sent]) -> Answer:
    if not connection.in_atomic_block:
        connection.close()  # a pool has few, and Discord may hang
    message = change.message
    if message is None or change.method != "POST":
        body = message.body if message else None
        return api.request(change.method, webhook.address, sent[change.place].id, body)
    name = markup.username(message.name) or NO_NAME
    answer = api.request("POST", webhook.address, body=message.body | {"username": name})
    if answer.result is Result.REFUSED and answer.about_name:
        # Discord has rules for names that it does not publish.
        if answer.wait:
            time.sleep(min(answer.wait, api.TIMEOUT))
        body = message.signed().body | {"username": NO_NAME}
        return api.request("POST", webhook.address, body=body)
    return answer


def _after(change: Change, answer: Answer, sent: list[Sent], wanted: int) -> list[Sent]:
    """What the channel has, once Discord has answered."""
    if answer.result not in SETTLED:
        return sent
    digest = change.message.digest if change.message else ""
    if change.method == "POST":
        return [*sent, Sent(answer.message_id, digest)]
    if change.method == "DELETE" or answer.result is Result.NO_MESSAGE:
        now = Sent("", "")
    else:
        now = Sent(sent[change.place].id, digest if answer.result is Result.DONE else "")
    sent = [*sent[: change.place], now, *sent[change.place + 1 :]]
    while len(sent) > wanted and not sent[-1].id:
        sent.pop()
    return sent


def _note(webhook: Webhook, answer: Answer, *, is_test: bool = False) -> None:
    """Record how it went, and tell the open pages of those who look after it if that is news."""
    wait = answer.wait
    state: dict[str, Any] = {"trouble": answer.why, "failures": 0}
    if answer.result is Result.DONE:
        state["delivered"] = timezone.now()
    elif answer.result is Result.REFUSED:
        state["missed"] = F("missed") + 1
    elif answer.result is Result.NO_WEBHOOK:
        state["stopped"] = True
    elif answer.result in (Result.LIMITED, Result.UNAVAILABLE):
        state["failures"] = webhook.failures + 1
        if answer.result is Result.UNAVAILABLE or not wait:
            wait = max(wait, min(FIRST_BACK_OFF * 2**webhook.failures, LONGEST_BACK_OFF))
        if state["failures"] >= MOST_FAILURES:
            state |= {"stopped": True, "trouble": f"{answer.why} It has been tried many times."}
    # Not if someone has stopped it meanwhile: their reason stays.
    running = Webhook.objects.filter(pk=webhook.pk, stopped=False)
    running.update(**state, not_before=Greatest("not_before", _in(wait)))
    if is_test or state["trouble"] != webhook.trouble:
        _refresh_pages(webhook)


def _refresh_pages(webhook: Webhook) -> None:
    campaign_id, keepers = webhook.campaign_id, Q(is_gm=True) | Q(pk=webhook.seat_id or 0)
    Seat.objects.filter(keepers, campaign=campaign_id).update(revision=new_uid())
    transaction.on_commit(lambda: signals.committed.send(Webhook, campaign_id=campaign_id))


def _note_fault(held: QuerySet[Webhook]) -> None:
    """A fault of ours backs off like one of Discord's, and shows in the settings."""
    with transaction.atomic():
        if webhook := held.first():
            lock(webhook.campaign_id)
            _note(webhook, Answer(Result.UNAVAILABLE, "This site failed to send a message."))


def _in(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)
