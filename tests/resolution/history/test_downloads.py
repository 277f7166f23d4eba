"""The recap and the spreadsheet."""

import csv
import datetime as dt
import io
import zlib

import pytest
from asgiref.sync import async_to_sync
from django.test import AsyncClient
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from resolution.contests import rulings
from resolution.history import recap, searching
from rpgtools.campaigns.audiences import GM_ONLY, only
from rpgtools.campaigns.entry_kinds import EntryKind
from rpgtools.campaigns.models import Entry
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.campaigns.words import Words
from tests.crawl import body
from tests.resolution.history.helpers import ROLL, link
from tests.table import words


def rows(table, seat, **query):
    text = body(table.get(seat, table.url("history_csv"), **query))
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))


def test_the_spreadsheet_follows_the_filters_and_the_seat(table, dice):
    table.scene("The gate")
    dice([6], [1])
    table.contest(table.gm, [table.ox, table.wren])
    table.say(table.gm, "Hush", GM_ONLY)
    Entry.objects.update(created=dt.datetime(2021, 3, 1, 20, tzinfo=dt.UTC))
    table.client(table.ann).cookies["rpgtools_zone"] = "Asia/Tokyo"
    (row,) = rows(table, table.ann, kind="contest")
    assert row["Time (Asia/Tokyo)"] == "2021-03-02 05:00:00"
    assert (row["Scene"], row["Characters"], row["Result"]) == ("The gate", "Ox; Wren", "Ox wins")
    assert row["Dice"] == "Ox: d6: 6"
    assert rows(table, table.gm, kind="contest")[0]["Dice"] == "Ox: d6: 6\nWren: d6: 1"
    assert [row["Text"] for row in rows(table, table.gm, q="hush")] == ["Hush"]
    assert rows(table, table.ann, q="hush") == []


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝1"])
def test_no_cell_is_a_formula(table, text):
    table.scene(text)
    table.say(table.ann, text)
    (row,) = rows(table, table.ann, kind="message")
    assert row["Text"] == row["Scene"] == f"'{text}"


@pytest.mark.django_db(transaction=True)  # the download is made on a connection of its own
def test_a_download_streams_under_asgi_as_one_gzip_member(table, monkeypatch):
    monkeypatch.setattr(searching, "BATCH", 2)
    said = [f'Line {n}, "城"\nand more' for n in range(5)]
    for text in said:
        table.say(table.ann, text)
    table.call_it('Ærø: "a/b"')
    browser = AsyncClient()
    browser.cookies = table.client(table.ann).cookies

    async def fetch():
        response = await browser.get(
            table.url("history_csv"), {"kind": "message"}, headers={"Accept-Encoding": "gzip"}
        )
        return response, [chunk async for chunk in response.streaming_content]

    response, chunks = async_to_sync(fetch)()
    assert response.is_async
    assert "%C3%86r%C3%B8_%20_a_b_%20history.csv" in response["Content-Disposition"]
    text = zlib.decompressobj(wbits=31).decompress(b"".join(chunks)).decode()
    assert [row["Text"] for row in csv.DictReader(io.StringIO(text, newline=""))] == said


@pytest.fixture
def evening(table, dice):
    table.scene("The gate")
    table.say(table.ann, "Stand back.")
    talk = {"message": "Pizza?", "audience": "table", "speaker": "me"}
    assert table.post(table.ann, table.url("say"), talk, do="say").status_code == 200
    dice([1], [6])
    door = table.contest(table.gm, [table.ox], title="The door")
    table.do(table.gm, rulings.void, table.contest(table.gm, [table.wren], title="Oops").entry)
    table.say(table.gm, "It is a trap", only(table.ben))
    table.scene("The hall")
    table.do(table.gm, rulings.rule_on, door, "success", "It gives way.", "Rotten wood")
    table.end_session("Arrival")
    return table


def test_a_recap_tells_the_last_session_played(evening):
    story = body(evening.get(evening.ann, evening.url("recap_markdown")))
    title, _, *blocks = story.strip().split("\n\n")
    assert title == "# Session 1: Arrival"
    assert blocks == [
        "## The gate",
        "**Ox**",
        "> Stand back.",
        "**Ann** *(table talk)*",
        "> Pizza?",
        "**The door** — Ox: Brawn. *Success.*",
        "- **By the GM’s ruling** — It gives way.",
        "## The hall",
    ]
    page = words(evening.get(evening.ann, evening.url("recap")))
    assert "The door — Ox: Brawn . Success. By the GM’s ruling — It gives way." in page


def test_a_sequel_does_not_repeat_its_cause(table, dice):
    dice([6])
    entry = table.contest(table.gm, [table.ox], title="The door").entry
    again = Words(title="The door", who="Ox"), Words(verdict="Success", tone="success")
    table.do(table.gm, lambda act: act.follow(entry, ROLL, *again, Words(text="It squeaks.")))
    story = body(table.get(table.ann, table.url("recap_markdown")))
    assert story.endswith("*Success.*\n\n- It squeaks.\n")


def test_a_secret_does_not_move_the_recap_to_another_session(evening):
    evening.say(evening.gm, "Plotting", GM_ONLY)
    assert "Plotting" in words(evening.get(evening.gm, evening.url("recap")))
    assert "Stand back" in words(evening.get(evening.ann, evening.url("recap")))


def test_a_recap_can_leave_out_secrets_and_table_talk(evening):
    for name, read in (("recap", words), ("recap_markdown", body)):
        for seat in (evening.gm, evening.ben):
            assert "Private: Ben + GM" in read(evening.get(seat, evening.url(name)))
            public = read(evening.get(seat, evening.url(name), public="on"))
            assert "trap" not in public
            assert "Stand back" in public
        assert "Pizza" in read(evening.get(evening.gm, evening.url(name)))
        quiet = read(evening.get(evening.gm, evening.url(name), quiet="on"))
        assert "Pizza" not in quiet
        assert "Stand back" in quiet
        assert "The door" in quiet
        assert evening.get(evening.gm, evening.url(name), session="none").status_code == 422


def test_a_long_recap_goes_on_over_pages_and_downloads_whole(table, monkeypatch):
    monkeypatch.setattr(searching, "BATCH", 3)
    table.scene("Talk")
    for number in range(7):
        table.say(table.ann, f"Line {number}")
    told, query = "", "?"
    while query:
        page = table.client(table.ben).get(table.url("recap") + query)
        told, query = told + words(page), link(page, "The story goes on")
    story = body(table.get(table.ben, table.url("recap_markdown")))
    assert story.count("## Talk") == 1
    assert all(told.count(f"Line {n}") == story.count(f"Line {n}") == 1 for n in range(7))


PIECES = [*"\\`*_[]()<>#|~&!-+=:.1 a\n", "    ", "<b>", "&amp;", "1. ", "---", "[a](b)", "\n\n"]
TEXT = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip)


@given(TEXT, st.sampled_from(["speech", "aside"]), st.booleans())
def test_users_text_stays_text_in_markdown(text, look, sequel):
    name = " ".join(text.split())
    entry = VisibleEntry(
        1, "", EntryKind("", "", look), None, "", "table", "", False, 1, 1, "table", None, []
    )
    lines = [recap.Line("", "", "", "", text, ""), recap.Line(name, name, name, "", text, "")]
    beat = recap.Beat(entry, lines, [recap.Beat(entry, lines)] * sequel)
    story = "".join(recap.markdown(name, name, iter([recap.Chapter(name, [beat])])))

    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(story)
    blocks = [token.tag for token in tokens if token.nesting >= 0 and token.tag]
    quote, item = ["blockquote"] * (look == "speech"), ["ul", "li", "p"] * sequel
    assert blocks == ["h1", "p", "h2", *quote, "p", *item]
    inline = [child for token in tokens for child in token.children or []]
    marks = [child.type for child in inline if child.nesting >= 0 and child.type != "text"]
    assert [m for m in marks if m != "hardbreak"] == ["strong_open", "em_open"] * (1 + sequel)
    read = "".join(child.content for child in inline)
    meant = name * 3 + f"{text}{name}—{name}.{name}.{text}" * (1 + sequel)
    assert "".join(read.split()) == "".join(meant.split())
