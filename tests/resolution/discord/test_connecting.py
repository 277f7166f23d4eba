"""Who may connect a webhook, what is accepted as one, and what ends it."""

import logging

import pytest
from django.conf import settings as site
from django.db import connection
from django.test.utils import CaptureQueriesContext

from resolution.archive import deleting
from resolution.discord import addresses
from resolution.discord.models import Copy, Delivery, Webhook
from rpgtools.campaigns import seating
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.models import Campaign
from rpgtools.ops import backups
from rpgtools.refusal import Refusal
from tests.crawl import body, crawl
from tests.discord import deliver_all, error
from tests.factories import SeatFactory
from tests.resolution.archive.archives import exported, imported
from tests.table import words

HOOK = "/api/webhooks/123/key_-A"


def press(table, seat, do, whose=None, **fields):
    url = table.url("seat_discord", whose.uid) if whose else table.url("discord")
    return table.post(seat, url, do=do, **fields)


def settings_page(table):
    return words(table.get(table.gm, table.url("settings")))


def test_the_tests_cannot_reach_discord():
    assert site.DISCORD_URL.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    ("text", "thread"),
    [
        (f" https://discord.com{HOOK}\n", ""),
        (f"https://DiscordApp.com{HOOK}/", ""),
        ("https://ptb.discord.com/api/v10/webhooks/123/key_-A?wait=false", ""),
        (f"https://canary.discord.com{HOOK}?thread_id=45", "45"),
        (f"https://discord.com{HOOK}?wait=true&thread_id=45", "45"),
    ],
)
def test_discords_own_addresses_are_accepted(text, thread):
    assert addresses.parse(text) == addresses.Address("123", "key_-A", thread)


@pytest.mark.parametrize(
    "text",
    [
        *(f"{origin}{HOOK}" for origin in ("", "http://discord.com", "https://discord.com:8443")),
        *(f"https://{host}{HOOK}" for host in ("example.invalid", "discord.com.invalid")),
        *(f"https://{host}{HOOK}" for host in ("discord.com@a.invalid", "a@discord.com")),
        *(f"https://{host}{HOOK}" for host in ("a.invalid#discord.com", "dıscord.com")),
        *(f"https://discord.com{HOOK}{end}" for end in ("/slack", "/../../users", "%2f", "#x")),
        *(f"https://discord.com{HOOK}?{query}" for query in ("x=1", "thread_id=", "thread_id=٣")),
        *("", "https://discord.com/channels/1/2", "https://discord.com/api/webhooks/123/"),
        f"https://discord.com{HOOK}{'x' * 400}",
    ],
)
def test_any_other_is_refused_on_reading_it(text):
    with pytest.raises(Refusal) as refused:
        addresses.parse(text)
    assert "key_-A" not in str(refused.value)


def test_the_gm_connects_tests_and_disconnects(table, discord):
    channel = discord.channel()
    assert "Discord webhook" in settings_page(table)
    answer = press(table, table.gm, "connect", webhook=f"{channel.address}?thread_id=7")
    assert "Nothing has been delivered yet" in words(answer)
    press(table, table.gm, "test")
    assert "A test is on its way" in words(press(table, table.gm, "test"))
    deliver_all()
    assert channel.texts == [
        "A test from The Test. This channel gets what the whole table can read."
    ]
    assert channel.requests[0].query == {"wait": "true", "thread_id": "7"}
    assert "Last delivery" in settings_page(table)

    table.say(table.ann, "Too late")
    assert "Discord webhook" in words(press(table, table.gm, "disconnect"))
    deliver_all()
    assert len(channel.requests) == 1
    assert "no longer connected" in words(press(table, table.gm, "test"))


def test_a_seats_webhook_is_its_players_and_the_gms(table, discord):
    def connect(seat, whose):
        return press(table, seat, "connect", whose, webhook=discord.channel().address).status_code

    assert connect(table.ann, None) == 403
    assert connect(table.ann, table.ben) == 404
    assert table.get(table.ann, table.url("seat_discord", table.ben.uid)).status_code == 404
    assert connect(table.gm, table.gm) == 404
    assert not Webhook.objects.exists()
    assert [connect(table.ann, table.ann), connect(table.gm, table.ben)] == [200, 200]
    bens = words(table.get(table.ben, table.url("seat_discord", table.ben.uid)))
    assert "Connected by Gail" in bens
    again = press(table, table.ann, "connect", table.ann, webhook=discord.channel().address)
    assert "connected here already" in words(again)


def test_secrets_cannot_be_sent_to_the_tables_channel_by_mistake(table, discord):
    shared = discord.connect(table).address
    answer = press(table, table.gm, "connect", table.ann, webhook=shared)
    assert "a channel or a thread of their own" in words(answer)
    press(table, table.gm, "connect", table.ann, webhook=f"{shared}?thread_id=5")
    assert Webhook.objects.get(seat=table.ann).thread == "5"


def test_the_address_is_never_shown_logged_or_archived(table, discord, caplog):
    caplog.set_level(logging.DEBUG)
    channel, url = discord.channel(), table.url("discord")
    plainly = table.client(table.gm).post
    shown = [
        press(table, table.gm, "connect", webhook=f"{channel.address}/slack"),
        plainly(url, {"do": "connect", "webhook": f"{channel.address}/slack"}),
        press(table, table.gm, "connect", webhook=channel.address),
        plainly(url, {"do": "connect", "webhook": channel.address}),  # refused, with what was typed
    ]
    assert [answer.status_code for answer in shown[:3]] == [422, 422, 200]
    channel.script.append(error(400, message=f"No such {channel.token}"))
    table.say(table.ann, "Hello")
    deliver_all()
    assert "No such …" in settings_page(table)
    shown += [page for _, page in crawl(table.client(table.gm), table.url("settings"), of_a_kind=1)]
    archive = exported(table.campaign)
    everything = "".join([*map(body, shown), archive.decode(), caplog.text])
    assert channel.token not in everything
    assert not imported(archive).campaign.is_relayed


@pytest.mark.parametrize(
    "change",
    [
        lambda act, seat: seating.remove(act, seat),
        lambda act, seat: seating.set_role(act, seat, gm=True),
        lambda act, seat: seating.shut_out(act, seat, seat.holdings.all()),
    ],
)
def test_a_change_of_seat_disconnects_its_webhook(table, discord, change):
    anns, bens = discord.connect(table, table.ann), discord.connect(table, table.ben)
    table.say(table.gm, "Psst", only(table.ann, table.ben))
    table.do(table.gm, change, table.ann)
    deliver_all()
    assert (len(anns.requests), len(bens.requests)) == (0, 1)
    assert Webhook.objects.get().seat == table.ben


def test_a_former_gm_does_not_go_on_reading_through_a_webhook(table, discord):
    helper = SeatFactory(campaign=table.campaign, name="Cy", is_gm=True)
    anns = discord.connect(table, table.ann, by=helper)
    table.do(table.gm, seating.set_role, helper, gm=False)
    table.say(table.gm, "Psst", only(table.ann))
    deliver_all()
    assert anns.requests == []
    assert "Cy connected it, and is no longer a GM" in table.page(table.ann)
    assert "Discord" not in table.page(helper)


def test_a_restore_drops_what_waits_and_pauses(table, discord):
    channel = discord.connect(table)
    table.contest(table.gm, [table.ox], title="Waiting")
    backups.restored.send(Campaign, campaign=Campaign.objects.get())
    table.say(table.gm, "Afterwards")
    deliver_all()
    assert channel.requests == []
    assert "restored from a backup" in table.page(table.gm)
    press(table, table.gm, "resume")
    deliver_all()
    assert channel.texts[-1] == "Afterwards"
    assert "Waiting" not in channel.heard


@pytest.mark.parametrize("few_rows", [deleting.FEW_ROWS, 0])
def test_deleting_a_campaign_removes_its_webhooks(table, discord, monkeypatch, few_rows):
    monkeypatch.setattr(deleting, "FEW_ROWS", few_rows)
    channel = discord.connect(table)
    table.say(table.ann, "Waiting")
    table.do(table.gm, deleting.delete_campaign)
    deliver_all()
    deleting.purge_all()
    assert channel.requests == []
    assert [model.objects.count() for model in (Webhook, Copy, Delivery)] == [0, 0, 0]


def test_the_host_can_switch_it_off(table, discord, settings):
    discord.connect(table)
    settings.DISCORD = False
    table.say(table.ann, "Hello")
    assert "switched Discord off" in words(press(table, table.gm, "test"))
    assert not Delivery.objects.exists()
    press(table, table.gm, "disconnect")
    assert "Discord" not in settings_page(table)
    answer = press(table, table.gm, "connect", webhook=discord.channel().address)
    assert "switched Discord off" in words(answer)


def test_without_a_webhook_play_makes_no_query_for_one(table, discord):
    discord.connect(table)
    press(table, table.gm, "disconnect")
    with CaptureQueriesContext(connection) as queries:
        table.contest(table.gm, [table.ox])
        table.page(table.gm)
    assert [each["sql"] for each in queries if "discord_" in each["sql"]] == []
