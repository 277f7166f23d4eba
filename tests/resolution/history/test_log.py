import datetime as dt
import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import disclosure, services
from resolution.contests import rulings
from resolution.history import filters, searching
from rpgtools import limits
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, only
from rpgtools.campaigns.models import Entry
from rpgtools.text import fold
from tests.factories import BrawnNPCFactory
from tests.resolution.history.helpers import link, shown
from tests.table import Table, latest_entries, words


def found(table, seat, **query):
    response = table.get(seat, table.url("history"), **query)
    assert response.status_code == 200, words(response)
    return shown(response)


def uids(*entries):
    return [getattr(entry, "entry", entry).uid for entry in entries]


def test_paging_reaches_every_entry_once_in_both_directions(table, monkeypatch):
    monkeypatch.setattr(searching, "PAGE", 4)
    said = []
    for number in range(10):
        said.insert(0, table.say(table.ann, f"word {number}").uid)
        table.say(table.gm, "word for nobody", GM_ONLY)
    browser = table.client(table.ben)

    def walk(url, onward):
        while url:
            page = browser.get(url)
            yield shown(page)
            url = link(page, onward)

    first = table.url("history") + "?q=word"
    assert list(walk(first, "Older")) == [said[:4], said[4:8], said[8:]]
    oldest = link(browser.get(first), "Oldest")
    assert list(walk(oldest, "Newer")) == [said[6:], said[2:6], said[:2]]
    assert link(browser.get(first), "Newer") is None
    assert link(browser.get(oldest), "Older") is None


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Éowyn’s CAFÉ", "eowyn's cafe"),
        ("Große Straße", "STRASSE"),
        ("Привет, Ёжик", "ЕЖИК"),
        ("ΟΔΥΣΣΕΎΣ", "οδυσσευς"),
        ("مُحَمَّد في السوق", "محمد"),
        ("東京の城へ", "京の"),
        ("a 100% back\\slash", "100% k\\s"),
        ("the red door", '"red door"'),
    ],
)
def test_search_ignores_case_and_accents_in_any_script(table, text, query):
    wanted = table.say(table.ann, text)
    table.say(table.ann, "1000 door red backslash")
    assert found(table, table.ben, q=query) == [wanted.uid]


def test_the_longest_message_is_kept_and_found(table):
    """Random letters, which PostgreSQL could not compress to fit an index row."""
    letters = random.Random(0).choices(range(0x4E00, 0x9FA5), k=limits.MESSAGE)
    text = "".join(map(chr, letters))
    wanted = table.say(table.ann, text)
    assert found(table, table.ben, q=text[-5:]) == [wanted.uid]


def test_search_spans_an_entrys_parts_but_only_those_the_seat_may_read(table, dice):
    dice([6])
    contest = table.contest(table.ann, [table.ox])
    assert found(table, table.ben, q="ox success") == uids(contest)
    assert found(table, table.ann, q="ox bonus") == uids(contest)
    assert found(table, table.ben, q="ox bonus") == []
    assert found(table, table.gm, q="totals") == uids(contest)
    assert found(table, table.ann, q="totals") == []
    assert found(table, table.ann, q="_") == []


def test_an_outcome_is_the_chosen_characters_own(table, dice):
    dice([6], [1], [1], [6])
    first, second = (table.contest(table.gm, [table.ox, table.wren]) for _ in range(2))
    assert found(table, table.ben, outcome="win") == uids(second, first)
    assert found(table, table.ben, outcome="win", character=table.ox.uid) == uids(first)
    assert found(table, table.ben, outcome="win", player=table.ben.uid) == uids(second)


def test_a_players_entries_include_their_characters(table):
    contest = table.contest(table.gm, [table.ox])
    said = table.say(table.ann, "Mine")
    table.say(table.ben, "Not hers")
    assert found(table, table.ben, player=table.ann.uid)[:2] == uids(said, contest)


def test_a_blind_result_cannot_be_found_by_its_outcome(table, dice):
    dice([6])
    contest = table.contest(table.gm, [table.ox], blind=True)
    assert found(table, table.gm, outcome="success") == uids(contest)
    assert found(table, table.ann, outcome="success") == []
    assert found(table, table.ann, q="success") == []


def test_a_false_name_is_not_linked_to_the_true_one(table):
    luke = BrawnNPCFactory(campaign=table.campaign, name="Luke", alias="Rinaldo")
    contest = table.contest(table.gm, [luke, table.ox])
    assert len(found(table, table.gm, character=luke.uid)) == 2  # he appears, and fights
    assert found(table, table.ann, character=luke.alias_uid)[0] == contest.entry.uid
    assert found(table, table.ann, q="luke") == []
    refused = table.get(table.ann, table.url("history"), character=luke.uid)
    assert "no such character" in words(refused)


def test_sessions_and_scenes_filter_and_head_the_log(table, monkeypatch):
    table.scene("The gate")
    early = table.say(table.ann, "Knock")
    table.end_session("Arrival")
    table.scene("The hall")
    late = table.say(table.ann, "Bow")
    assert found(table, table.ben, session=early.session.uid, kind="message") == [early.uid]
    assert found(table, table.ben, scene=late.scene.uid, kind="message") == [late.uid]
    assert found(table, table.ben, session=early.session.uid, scene=late.scene.uid) == []
    page = table.history(table.ben, kind="message")
    assert page.index("Session 2 The hall") < page.index("Bow") < page.rindex("Arrival The gate")

    monkeypatch.setattr(filters, "MENU", 1)
    page = table.get(table.ben, table.url("history"), session=early.session.uid)
    assert f'value="{early.session.uid}" selected' in page.content.decode()


@pytest.mark.parametrize(
    ("zone", "day"),
    [("Asia/Tokyo", "02"), ("America/Chicago", "01"), ("../x", "01"), ("Asia", "01"), ("", "01")],
)
def test_dates_are_in_the_readers_zone(table, zone, day):
    entry = table.say(table.ann, "Late")
    Entry.objects.update(created=dt.datetime(2020, 1, 1, tzinfo=dt.UTC))
    Entry.objects.filter(pk=entry.pk).update(created=dt.datetime(2021, 3, 1, 20, tzinfo=dt.UTC))
    table.say(table.ann, "Now")
    table.client(table.ben).cookies["rpgtools_zone"] = zone
    for each in ("01", "02"):
        seen = found(table, table.ben, since=f"2021-03-{each}", until=f"2021-03-{each}")
        assert seen == [entry.uid] * (each == day)
    assert found(table, table.ben, since="2999-01-01") == []
    assert found(table, table.ben, until="1999-01-01") == []


@pytest.mark.parametrize(
    ("query", "error"),
    [
        ({"since": "yesterday"}, "year-month-day"),
        ({"until": "9999-12-31"}, "year-month-day"),
        ({"since": "2025-02-02", "until": "2025-02-01"}, "Swap the two"),
        ({"session": "1"}, "no such game session"),
        ({"scene": "x" * 500}, "no such scene"),
        ({"player": "☃"}, "Nobody like that"),
        ({"kind": "<b>"}, "no such kind"),
        ({"outcome": "draw"}, "no such outcome"),
        ({"before": "nothing"}, "no entry that you can read"),
        ({"q": "a b c d e f g h i"}, "8 words at most"),
        ({"q": "a" * 201}, "200 characters at most"),
    ],
)
def test_a_bad_filter_gets_an_error_and_keeps_what_was_typed(table, query, error):
    query = {"q": "kept", **query}
    for name in ("history", "history_csv"):
        response = table.get(table.ann, table.url(name), **query)
        assert response.status_code == 422
        assert error in words(response)
        for typed in query.keys() & {"q", "since", "until"}:
            assert f'value="{query[typed]}"' in response.content.decode()


def test_foreign_and_secret_ids_are_refused_like_made_up_ones(table):
    secret, other = table.say(table.gm, "Hush", GM_ONLY), Table("brawn")
    assert found(table, table.gm, at=secret.uid)[0] == secret.uid
    assert table.history(table.ann, at=secret.uid) == table.history(table.ann, at="nothing")
    assert "no such game" in table.history(table.gm, session=other.campaign.session.uid)
    assert table.get(table.ann, table.url("entry", secret.uid)).status_code == 404


@pytest.mark.parametrize("few", [1, 4, 300])
def test_any_mix_of_filters_agrees_with_reading_everything(table, monkeypatch, few):
    monkeypatch.setattr(searching, "FEW", few)
    pick = random.Random(few).choice
    cast, seats = [table.ox, table.wren], [table.gm, table.ann, table.ben]
    for _ in range(12):
        table.say(pick(seats), pick(["red ox", "blue", "red"]), pick([TABLE, only(table.ann)]))
        table.contest(table.gm, [pick(cast)], blind=pick([False, True]))
    matched = 0
    for _ in range(20):
        seat, kind = pick(seats), pick(["", "", "contest", "message"])
        subject, text = pick(["", table.ox.uid]), pick(["", "red", "ox red", "ox success"])
        expected = [
            told.uid
            for told in latest_entries(seat, 50)
            if kind in ("", told.kind.key)
            and subject in ("", *(part["subject"] for part in told.parts))
            and all(word in _said(told) for word in text.split())
        ]
        assert found(table, seat, kind=kind, character=subject, q=text) == expected
        matched += bool(expected)
    assert matched > 3  # or agreeing would prove little


def _said(told):
    names = ("title", "who", "verdict", "text", "working")
    return fold(" ".join(part[name] for part in told.parts for name in names))


def test_a_permanent_link_opens_to_the_working_and_what_followed(table, dice):
    dice([1])
    contest = table.contest(table.ann, [table.ox])
    table.do(table.gm, rulings.rule_on, contest, "success", "It gives way.", "Rotten wood")
    table.say(table.ben, "Unrelated")
    ruling = contest.entry.followers.get()
    page = table.get(table.ann, table.url("entry", contest.entry.uid))
    assert shown(page) == uids(contest)
    assert "Brawn 4 + bonus 0" in words(page)
    assert "By the GM’s ruling It gives way." in words(page)
    assert "Rotten wood" not in words(page)
    assert shown(table.client(table.ann).get(link(page, "Show in the log")))[0] == contest.entry.uid
    page = table.get(table.gm, table.url("entry", ruling.uid))
    assert shown(page) == uids(contest)
    assert "Rotten wood" in words(page)


@pytest.mark.parametrize("name", ["history", "recap", "statistics", "dice"])
def test_queries_do_not_grow_with_the_log(table, name):
    def queries():
        table.scene("Again")
        table.contest(table.gm, [table.ox, table.wren])
        with CaptureQueriesContext(connection) as made:
            assert table.get(table.ann, table.url(name)).status_code == 200
        return len(made)

    table.client(table.ann)
    assert len({queries() for _ in range(4)}) == 1


def test_the_gm_finds_by_the_true_name_what_was_logged_under_a_discarded_one(table):
    luke = BrawnNPCFactory(campaign=table.campaign, name="Luke", alias="Rinaldo")
    contest = table.contest(table.gm, [table.ox, luke])
    table.do(table.gm, rulings.rule_on, contest, luke.uid, "A feint")
    with table.changing(luke) as act:
        services.add_status(act, luke, "smug")
        disclosure.unmask(act, luke)
    for said in ("A feint", "Rinaldo is marked", "Rinaldo appears"):
        assert said in table.history(table.gm, character=luke.uid)
