"""A roll's card: short, coloured for its reader, and with what came of it sitting on it."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from resolution.contests import rulings
from rpgtools.campaigns import followers
from rpgtools.campaigns.audiences import GM_ONLY, only
from rpgtools.campaigns.entry_kinds import EntryKind, kinds
from rpgtools.campaigns.models import Entry
from rpgtools.campaigns.words import Words
from rpgtools.live.events import Listener, gather
from tests.factories import BrawnNPCFactory, SeatFactory
from tests.resolution.history.helpers import card, reads, shown, unfolded


@pytest.fixture
def duel(table, dice):
    """Ann's Ox beats Ben's Wren."""
    dice([6], [1])
    return table.contest(table.gm, [table.ox, table.wren])


@pytest.fixture
def remark(table, monkeypatch):
    """Logs a follower for any audience, as harm to a hidden NPC is."""
    kind = EntryKind("remark", "Remark", sits_on_target=True, own_audience=True)
    monkeypatch.setitem(kinds, kind.key, kind)
    return lambda target, text, **who: table.do(
        table.gm, lambda act: act.log(kind, Words(text=text), target=target, **who)
    )


def result(markup):
    tone, said = re.search(r'class="verdict (\w*)">([^<]*)', markup).groups()
    return said.split(",")[0], tone


def result_for(table, seat, contest):
    return result(card(table.get(seat, table.url("table")), contest.entry))


def heard(table, seats, after):
    """What one wake-up sends to each of these seats."""
    for seat in seats:
        table.client(seat)
    where = (table.campaign.pk, table.campaign.uid)
    listeners = [
        Listener(*where, seat.pk, seat.holdings.get().pk, seat.is_gm, after.pk, "")
        for seat in seats
    ]
    return [update.events for update in gather(listeners)]


def test_working_and_chance_are_folded(table, dice):
    dice([1])
    contest = table.contest(table.ann, [table.ox])
    markup = card(table.get(table.ann, table.url("table")), contest.entry)
    assert "Brawn 4 + bonus 0" in markup
    assert unfolded(markup).endswith("Ox: Brawn Failure")


def test_colour_follows_the_reader(table, duel):
    assert result_for(table, table.ann, duel) == ("You win", "good")
    assert result_for(table, table.ben, duel) == ("You lose", "bad")
    assert result_for(table, table.gm, duel) == ("Wins", "")


def test_an_onlooker_backs_the_party_and_a_void_roll_has_no_colour(table, dice):
    troll = BrawnNPCFactory(campaign=table.campaign, name="Troll", brawn=4)
    dice([6], [1])
    mauling = table.contest(table.gm, [troll, table.wren])
    assert result_for(table, table.ann, mauling) == ("Wins", "bad")
    table.do(table.gm, rulings.void, mauling.entry)
    assert result_for(table, table.ben, mauling) == ("Troll wins", "")


def test_seats_that_share_a_read_of_the_stream_each_get_their_own_colour(table, dice):
    cat = SeatFactory(campaign=table.campaign, name="Cat")
    start = table.say(table.gm, "Begin")
    dice([6], [1])
    table.contest(table.gm, [table.ox, table.wren])
    told = [result(events) for events in heard(table, [table.ann, table.ben, cat], start)]
    assert told == [("You win", "good"), ("You lose", "bad"), ("Wins", "")]


def test_a_ruling_and_a_void_are_no_cards_of_their_own(table, duel):
    before = shown(table.get(table.ann, table.url("table")))
    table.do(table.gm, rulings.rule_on, duel, table.wren.uid, "Ox slips.")
    table.do(table.gm, rulings.void, duel.entry, "Wrong room")
    for page in ("table", "history"):
        response = table.get(table.ann, table.url(page))
        assert sorted(shown(response)) == sorted(before)
        assert response.content.decode().count("Ox slips.") == 1
    assert reads(table, table.ann, duel.entry).endswith("Ox slips. Void Wrong room")


def test_each_reader_sees_only_the_followers_that_they_may(table, duel, remark):
    outside = card(table.get(table.ben, table.url("table")), duel.entry)
    remark(duel.entry, "For Ann", audience=only(table.ann))
    remark(duel.entry, "For the GM", audience=GM_ONLY)
    assert card(table.get(table.ben, table.url("table")), duel.entry) == outside
    assert reads(table, table.ann, duel.entry).endswith("Private: Ann + GM Remark For Ann")
    assert reads(table, table.gm, duel.entry).endswith("For Ann GM only Remark For the GM")
    assert "entry-" not in heard(table, [table.ben], duel.entry)[0]


def test_a_public_follower_redraws_the_roll_without_anothers_private_one(table, duel, remark):
    private = remark(duel.entry, "For Ann", audience=only(table.ann))
    remark(duel.entry, "For all")
    ann, ben = heard(table, [table.ann, table.ben], private)
    assert "For Ann" in ann
    assert "For all" in ben
    assert "For Ann" not in ben


def test_a_follower_of_a_secret_stands_alone(table, remark):
    secret = table.contest(table.gm, [table.ox], title="The ambush", audience=GM_ONLY)
    news = remark(secret.entry, "Ox winces")
    assert "Ox winces" in reads(table, table.ben, news)
    assert "ambush" not in table.page(table.ben)
    assert secret.entry.uid not in table.get(table.ben, table.url("table")).content.decode()


@pytest.mark.parametrize("gap", ["entries", "time", "secrets"])
def test_a_late_follower_leaves_a_line_that_points_back(table, duel, remark, gap):
    if gap == "time":
        Entry.objects.filter(pk=duel.entry.pk).update(created=timezone.now() - timedelta(hours=1))
    else:
        for _ in range(followers.MOST_BETWEEN + 1):
            table.say(table.gm, "Meanwhile", *[GM_ONLY] * (gap == "secrets"))
    remark(duel.entry, "It still hurts")
    assert table.page(table.ben).count("It still hurts") == (1 if gap == "secrets" else 2)


def test_the_options_of_a_roll_lead_to_those_of_its_ruling(table, duel):
    table.do(table.gm, rulings.rule_on, duel, table.wren.uid, "Ox slips.")
    options = table.get(table.gm, table.url("entry_tools", duel.entry.uid)).content.decode()
    assert table.url("entry_tools", duel.entry.followers.get().uid) in options
