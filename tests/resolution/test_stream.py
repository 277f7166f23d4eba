"""What the stream sends. Under the test client it answers once, with all that is waiting."""

import re
from urllib.parse import unquote

from characters import services
from resolution.contests import rulings
from rpgtools.campaigns.audiences import GM_ONLY, only
from rpgtools.live import events
from tests.factories import BrawnNPCFactory, SeatFactory


def listen(table, seat):
    """Open the table now; the function returned asks what has happened since."""
    page = table.get(seat, table.url("table")).content.decode()
    after = re.search(r'data-after="(\w+)"', page)[1]
    revision = re.search(r'data-revision="(\w+)"', page)[1]
    url = table.url("stream")
    return lambda: table.get(seat, url, after=after, revision=revision).content.decode()


def event_names(text):
    return re.findall(r"^event: (\w+)", text, re.MULTILINE)[:-1]


def test_the_stream_starts_where_the_page_ended(table):
    table.say(table.ben, "Before")
    since = listen(table, table.ann)
    table.say(table.ben, "First\n\nevent: gone")
    table.say(table.ben, "Second")
    assert event_names(since()) == ["entry", "entry"]
    assert re.findall("Before|First|Second", since()) == ["First", "Second"]


def test_secret_doings_send_nothing_at_all(table):
    ann, gm = listen(table, table.ann), listen(table, table.gm)
    spy = BrawnNPCFactory(campaign=table.campaign, name="Spy", brawn=1, hidden=True)
    table.contest(table.gm, [spy, table.ox], audience=GM_ONLY)
    table.say(table.gm, "For Ben", only(table.ben))
    assert event_names(ann()) == []
    assert event_names(gm()) == ["entry", "entry", "stale"]


def test_a_visible_npcs_numbers_change_without_a_hint_but_its_status_does_not(table):
    troll = BrawnNPCFactory(campaign=table.campaign, name="Troll", brawn=1)
    since = listen(table, table.ann)
    table.post(table.gm, f"/sheet/{troll.uid}/build/brawn/", brawn=5)
    assert event_names(since()) == []
    with table.changing(troll) as act:
        services.add_status(act, troll, "angry")
    assert event_names(since()) == ["entry", "stale"]


def test_a_reveal_brings_the_old_entry_to_open_pages(table):
    secret = table.say(table.gm, "The butler did it", GM_ONLY)
    table.say(table.ben, "Who was it?")
    since = listen(table, table.ann)
    table.do(table.gm, rulings.reveal, secret)
    assert event_names(since()) == ["amend", "entry", "stale"]
    assert f"entry-{secret.uid}" in since()


def test_a_cursor_that_the_seat_cannot_see_is_like_any_unknown_one(table):
    secret = table.say(table.gm, "Hush", GM_ONLY)
    answers = [
        table.get(table.ann, table.url("stream"), after=a).content for a in (secret.uid, "x")
    ]
    assert answers[0] == answers[1]
    assert b"Ann joins" in answers[0]


def test_a_page_whose_last_entry_is_not_there_starts_its_log_afresh(table):
    names = event_names(table.get(table.ann, table.url("stream"), after="lostinarestore").text)
    assert names[:2] == ["reset", "entry"]


def test_a_page_that_shows_no_entries_hears_only_that_it_is_stale(table):
    assert event_names(table.get(table.ann, table.url("stream"), log="no").text) == ["stale"]


def test_a_reply_brings_the_news_only_when_asked_and_only_the_askers(table):
    position = f"after={table.say(table.ben, 'Before').uid}"
    table.say(table.gm, "For Ben", only(table.ben))
    table.say(table.gm, "For all")
    headers = {"HX-Request": "true", "X-Position": position}
    redrawn = table.client(table.ann).post(table.url("say"), headers=headers)
    assert re.findall("Before|For Ben|For all", unquote(redrawn.text)) == ["For all"]
    assert "For all" not in unquote(table.post(table.ann, table.url("say")).text)


def test_a_page_too_far_behind_starts_its_log_afresh(table, monkeypatch):
    monkeypatch.setattr(events, "BACKLOG", 2)
    since = listen(table, table.ann)
    for text in ("One", "Two", "Three"):
        table.say(table.ben, text)
    assert event_names(since()) == ["reset", "entry", "entry"]
    assert "One" not in since()


def test_seats_that_share_a_read_still_get_only_their_own_parts(table):
    seats = [table.gm, table.ann, table.ben, SeatFactory(campaign=table.campaign, name="Cy")]
    position = table.say(table.gm, "Ready").pk
    listeners = []
    for seat in seats:
        seat.refresh_from_db()
        holding = table.client(seat).user.holdings.get()
        place = (seat.campaign_id, table.campaign.uid, seat.pk, holding.pk, seat.is_gm)
        listeners.append(events.Listener(*place, position, seat.revision))
    table.contest(table.ann, [table.ox])
    table.say(table.gm, "Psst", only(table.ben))
    heard = [each.events for each in events.gather(listeners)]
    assert ["Brawn 4" in text for text in heard] == [True, True, False, False]
    assert ["Psst" in text for text in heard] == [True, False, True, False]

    table.post(table.gm, table.url("remove_seat", table.ben.uid))
    assert [each.last for each in events.gather(listeners)] == [False, False, True, False]
