"""The search outside the log."""

import re

from characters import met, notes, tags
from resolution.history import finds
from resolution.history.excerpts import excerpt, marked
from resolution.notebook import services
from rpgtools import limits
from rpgtools.campaigns.audiences import TABLE
from rpgtools.server import request_queue
from tests.factories import NPCFactory
from tests.resolution.archive.archives import exported, imported
from tests.resolution.notebook.helpers import save, write
from tests.table import read_by


def found(table, seat, q, **query):
    """The titles in each group."""
    page = table.get(seat, table.url("history"), q=q, **query).content.decode()
    return {
        key: [re.sub("<[^>]+>", "", title) for title in re.findall("<b .*?>(.*?)</b>", group)]
        for key, group in re.findall(r'id="found-(\w+)">(.*?)</section>', page, re.DOTALL)
    }


def test_pages_are_found_by_their_readers_as_they_now_stand(table):
    text = "Ask [[Vessarine|the envoy]] at the CAFÉ."
    inn = write(table, table.gm, "Inn", text, to=TABLE, gm_text="Trapdoor", tags="Ford")
    write(table, table.gm, "The café")
    write(table, table.ben, "Plans", "Rob the cafe")

    assert found(table, table.gm, "cafe") == {"pages": ["The café", "Inn", "Plans"]}
    assert found(table, table.ann, 'ford "ask the envoy" café') == {"pages": ["Inn"]}
    assert found(table, table.gm, "envoy trapdoor") == {"pages": ["Inn"]}
    assert "GM only Trapdoor" in table.history(table.gm, q="trapdoor")
    for secret in ("trapdoor", "vessarine", "rob", "%"):
        assert found(table, table.ann, secret) == {}
    assert not re.search("Vessarine|Trapdoor", table.history(table.ann, q="inn"))
    assert found(table, table.gm, "cafe", seen="table") == {}

    save(table, table.gm, inn, text="Burnt down", gm_text="Ashes")
    assert found(table, table.gm, "burnt ashes ford") == {"pages": ["Inn"]}
    assert found(table, table.gm, "envoy") == found(table, table.gm, "trapdoor") == {}
    assert "Notebook Inn Burnt" in read_by(
        imported(exported(table.campaign)), "history", q="burnt ashes"
    )
    table.do(table.gm, services.delete, inn)
    assert found(table, table.gm, "burnt") == {}


def test_characters_notes_and_scenes_keep_their_secrets(table):
    words = {"description": "Scarred", "alias_description": "Veiled", "gm_notes": "Poisoner"}
    words |= {"known_for": "Duels", "concept": "Traitor"}
    spy = NPCFactory(campaign=table.campaign, name="Émile", alias="Envoy", hidden=False)
    spy.update(**words)
    NPCFactory(campaign=table.campaign, name="Lurker", hidden=True)
    table.do(table.gm, tags.add, [spy], ["Cult"])
    notes.write_on_person(table.ann, met.find(table.ann, spy.alias_uid), "Owes me")
    notes.write(table.ox, table.ben, "Stole it")
    table.campaign.prepared_scenes.create(position=1, title="Mill", notes="Ambush")

    secrets = dict.fromkeys(
        ["emile", "scarred", "duels", "traitor", "cult"], ("characters", "Émile")
    )
    secrets |= {"lurker": ("characters", "Lurker"), "poisoner": ("notes", "Émile")}
    secrets |= {"stole": ("notes", "Ox"), "ambush": ("scenes", "Mill")}
    for word, (group, title) in secrets.items():
        assert found(table, table.gm, word) == {group: [title]}
        assert found(table, table.ann, word) == {}
    assert found(table, table.ann, "veiled envoy") == {"characters": ["Envoy"]}
    assert found(table, table.ann, "owes") == {"notes": ["Envoy"]}
    assert found(table, table.gm, "owes") == {"notes": ["Émile"]}
    assert found(table, table.ben, "owes") == {}
    assert found(table, table.ben, "stole") == {"notes": ["Ox"]}
    assert spy.uid not in table.get(table.ann, table.url("history"), q="e").content.decode()


def test_a_search_is_bounded_and_says_so(table, monkeypatch):
    for number in range(1, 23):
        write(table, table.gm, f"Room {number}")
    assert found(table, table.gm, "room") == {"pages": [f"Room {n}" for n in (1, 2, 3, 4)]}
    assert "All 22 in Notebook" in table.history(table.gm, q="room")
    rest = found(table, table.gm, "room", **{"in": "pages", "part": 2})
    assert rest == {"pages": ["Room 21", "Room 22"]}

    monkeypatch.setattr(limits, "SEARCHED", 1_000)
    for title in ("First", "Second"):
        table.campaign.prepared_scenes.create(position=1, title=title, text="fog " * 300)
    assert found(table, table.gm, "fog") == {"scenes": ["First"]}
    assert "more here than one search reads" in table.history(table.gm, q="fog")


def test_an_excerpt_marks_the_words_as_they_were_typed():
    assert marked("<Straße> cafe\u0301s", ["strasse", "cafe"]) == (
        "&lt;<mark>Straße</mark>&gt; <mark>cafe\u0301</mark>s"
    )
    shown = excerpt("слово " * 900 + "**Ёлка**\nгорит " + "ещё " * 900, ["елка горит"])
    assert re.fullmatch(r"…(слово )+<mark>Ёлка горит</mark>( ещё)+…", shown)
    assert len(shown) < 200


def test_only_a_search_of_many_pages_leaves_the_queue(table, monkeypatch):
    left = []
    monkeypatch.setattr(request_queue, "leave", lambda: left.append(True))
    monkeypatch.setattr(finds, "MANY_PAGES", 1)
    write(table, table.gm, "Inn", "A lantern", to=TABLE, gm_text="and a key")
    write(table, table.gm, "Lair", "A lantern")
    for seat, titles, turns in [(table.ann, [], 0), (table.gm, ["Inn"], 1)]:
        group = finds.Finder(seat, ["key", "lantern"], []).group("pages")
        assert ([find.title for find in group.finds], len(left)) == (titles, turns)
