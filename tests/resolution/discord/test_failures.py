"""Every way in which Discord can say no."""

from datetime import timedelta

import pytest
from django.utils import timezone

from resolution.contests import rulings
from resolution.discord import api, delivering, queueing, webhooks, wording
from resolution.discord.models import Delivery, Webhook
from rpgtools.campaigns.audiences import only
from tests.discord import HANG, deliver_all, error
from tests.table import Table, words


@pytest.fixture
def channel(table, discord):
    """With two posts waiting for it."""
    channel = discord.connect(table)
    channel.posts = [table.say(table.gm, text) for text in ("One", "Two")]
    return channel


def wait_of(channel):
    """How long it was told to wait, which then passes."""
    wait = channel.webhook.not_before - channel.started
    Webhook.objects.filter(number=channel.number).update(not_before=timezone.now())
    return wait.total_seconds()


def attempt(channel, *answers):
    channel.script.extend(answers)
    channel.started = timezone.now()
    deliver_all()
    channel.took = (timezone.now() - channel.started).total_seconds()


def settings_page(table):
    return words(table.get(table.gm, table.url("settings")))


@pytest.mark.parametrize(
    ("answer", "wait"),
    [
        (error(429, headers={"Retry-After": 65}, retry_after=64.57), 65),
        (error(429, retry_after=30.5), 30.5),
        ((429, b"<html>Slow down</html>", {"Retry-After": 40}), 40),
        (error(429, headers={"Retry-After": "nan"}, retry_after="soon"), 2),
        (error(429, headers={"Retry-After": "1e99"}), api.LONGEST_WAIT),
        (error(503, headers={"Retry-After": 90}), 90),
    ],
)
def test_it_waits_as_long_as_it_is_told(channel, answer, wait):
    attempt(channel, answer)
    assert len(channel.requests) == 1
    assert wait <= wait_of(channel) <= wait + channel.took
    deliver_all()
    assert channel.texts == ["One", "Two"]


def test_it_makes_no_request_on_an_empty_bucket(channel):
    channel.headers = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 20.5}
    attempt(channel)
    assert channel.texts == ["One"]
    assert wait_of(channel) >= 20.5


@pytest.mark.parametrize("everywhere", [False, True])
def test_only_a_global_limit_holds_up_other_webhooks(channel, discord, everywhere):
    other_table = Table("brawn")
    other = discord.connect(other_table)
    other_table.say(other_table.gm, "Elsewhere")
    attempt(channel, error(429, retry_after=60, **{"global": everywhere}))
    assert other.texts == ([] if everywhere else ["Elsewhere"])


def test_it_backs_off_and_keeps_the_order(table, channel, monkeypatch):
    monkeypatch.setattr(delivering, "FIRST_BACK_OFF", 100)
    for status, wait in [(500, 100), (502, 200), (503, 400), (504, 600)]:
        attempt(channel, error(status))
        assert wait <= wait_of(channel) <= wait + channel.took
    assert "Discord is not taking messages (504). Next try" in settings_page(table)
    deliver_all()
    assert channel.texts == ["One", "Two"]
    assert "504" not in settings_page(table).partition("Discord")[2]


def test_it_stops_in_the_end(table, channel):
    Webhook.objects.update(failures=delivering.MOST_FAILURES - 1)
    attempt(channel, error(500))
    assert "tried many times" in table.page(table.gm)


def test_a_hang_times_out(table, channel, monkeypatch):
    monkeypatch.setattr(api, "TIMEOUT", 0.1)
    attempt(channel, HANG)
    assert "did not answer in time" in settings_page(table)
    assert Delivery.objects.count() == 2


def test_no_connection(table, discord, settings, channel):
    discord.__exit__()
    deliver_all()
    assert "could not be reached" in settings_page(table)


def test_no_redirect_is_followed(discord, channel):
    attempt(channel, (307, None, {"Location": f"{discord.url}/elsewhere"}))
    assert (discord.strays, channel.methods) == ([], ["POST"])


@pytest.mark.parametrize(
    "body", [b'{"id": "1", "x": "%s"}' % (b"x" * 200_000), b"[", b"[]"], ids=len
)
def test_a_huge_or_senseless_answer_is_not_read(channel, body):
    attempt(channel, (200, body, {}))
    assert channel.webhook.copies.earliest("pk").sent[0].id == ""
    assert channel.methods == ["POST", "POST"]


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_dead_webhook_is_left_alone_until_it_is_resumed(table, channel, status):
    attempt(channel, error(status, 10015))
    table.say(table.gm, "Three")
    deliver_all()
    assert len(channel.requests) == 1
    assert "The table’s Discord channel is getting nothing" in table.page(table.gm)
    assert f"({status})" in settings_page(table)
    assert "Discord" not in table.page(table.ann)
    table.do(table.gm, webhooks.resume, channel.webhook)
    deliver_all()
    assert channel.texts == ["One", "Two", "Three"]


def test_whoever_connected_a_seats_is_told_at_once_and_no_other_player(table, discord):
    anns = discord.connect(table, table.ann, by=table.gm)
    table.say(table.gm, "Psst", only(table.ann))
    before = dict(table.campaign.seats.values_list("name", "revision"))
    attempt(anns, error(404, 10015))
    for name, revision in table.campaign.seats.values_list("name", "revision"):
        assert (revision == before[name]) == (name == "Ben")
    told = ["Discord" in table.page(seat) for seat in (table.gm, table.ann, table.ben)]
    assert told == [True, True, False]


def test_a_refused_message_does_not_block_the_next(table, channel):
    attempt(channel, error(400, 200000, "Blocked by moderation"))
    assert channel.texts == ["Two"]
    assert "1 message could not be sent" in settings_page(table)


def test_a_refused_name_does_not_lose_the_post(channel):
    attempt(channel, error(400, 50035, "Invalid Form Body", errors={"username": {}}))
    assert channel.texts == ["-# Narrator\nOne", "Two"]


def test_text_that_cannot_be_edited_is_deleted(table, channel):
    deliver_all()
    table.do(table.gm, rulings.void, channel.posts[0])
    attempt(channel, error(400))
    assert channel.methods[2:4] == ["PATCH", "DELETE"]
    assert channel.texts[0] == "Two"


def test_a_message_that_was_deleted_in_discord_stays_deleted(table, channel):
    deliver_all()
    channel.messages.clear()
    table.do(table.gm, rulings.void, channel.posts[0])
    table.say(table.gm, "Three")
    deliver_all()
    assert channel.methods.count("PATCH") == 1
    assert not any("Void" in text for text in channel.texts)
    assert channel.texts[-1] == "Three"


def test_what_waits_is_bounded_and_changes_still_follow(table, channel, monkeypatch):
    monkeypatch.setattr(queueing, "MOST_WAITING", 2)
    deliver_all()
    for text in ("Three", "Four", "Five"):
        table.say(table.gm, text)
    for _ in range(4):
        table.do(table.gm, lambda act: act.touch([channel.posts[0].pk]))
    table.do(table.gm, rulings.void, channel.posts[0])
    assert Delivery.objects.count() == 4
    deliver_all()
    assert channel.texts == ["**Void:** ~~One~~", "Two", "Three", "Four"]
    assert "could not be sent" in settings_page(table)


def test_one_courier_at_a_time(channel, monkeypatch):
    request = api.request

    def with_a_rival(*arguments, **options):
        deliver_all()
        return request(*arguments, **options)

    monkeypatch.setattr(api, "request", with_a_rival)
    deliver_all()
    assert channel.texts == ["One", "Two"]


def test_a_dead_couriers_hold_runs_out(channel):
    Webhook.objects.update(courier="dead", held_until=timezone.now() + timedelta(minutes=1))
    deliver_all()
    assert channel.texts == []
    Webhook.objects.update(held_until=timezone.now())
    deliver_all()
    assert channel.texts == ["One", "Two"]


def test_a_change_made_while_a_message_is_on_its_way_follows(table, channel, monkeypatch):
    request = api.request

    def overtaken(*arguments, **options):
        monkeypatch.setattr(api, "request", request)
        table.do(table.gm, rulings.void, channel.posts[0])
        return request(*arguments, **options)

    monkeypatch.setattr(api, "request", overtaken)
    deliver_all()
    assert channel.texts[0] == "**Void:** ~~One~~"


def test_a_fault_of_ours_backs_off_and_shows(table, channel, monkeypatch):
    monkeypatch.setattr(wording, "for_copy", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        deliver_all()
    assert "This site failed to send" in settings_page(table)
    assert (channel.webhook.courier, channel.webhook.failures) == ("", 1)
