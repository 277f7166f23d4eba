"""Markdown files as note-taking apps save them, and the notebook's own download."""

import io
import re
import zipfile
from dataclasses import astuple

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from resolution.archive import progress
from resolution.notebook import backlinks, services
from resolution.notebook.files import notes
from resolution.notebook.models import Page, PagePicture
from resolution.preparing import services as scenes
from rpgtools import limits
from rpgtools.campaigns.audiences import TABLE
from rpgtools.campaigns.pictures import preparing
from tests.crawl import body
from tests.pictures import plain, quarters
from tests.resolution.archive.archives import exported, imported
from tests.resolution.notebook.helpers import links_in, read, write
from tests.table import Table, words

ID = "0123456789abcdef" * 2
SAVED = [
    (  # Obsidian
        "Places/The Keep.md",
        "---\ntags:\n  - places\n  - no\naliases: []\nruler: [[Ox]]\n---\n# Cellars\n[[Ford|Here]]",
        ("The Keep", "places, no", "# Cellars\n[[Ford|Here]]\n\nruler: [[Ox]]"),
    ),
    (
        "a.md",
        "---\ntitle: Night #4\ntags: #inn #ford\n---\nRain",
        ("Night #4", "inn, ford", "Rain"),
    ),
    (  # Logseq
        "pages/Places___Who%3F.md",
        "tags:: [[old roads]], inn\ntype:: place\n\n- One\n  collapsed:: true\n\t- Two",
        ("Places/Who?", "old roads, inn", "- One\n\t- Two\n\ntype:: place"),
    ),
    (  # Notion
        f"Act 1 Café {ID}.md",
        f"# Act 1: Café\n\nTags: Plot, Old roads\n\n[Inn](Act/The%20Inn%20{ID}.md) `[a](b.md)`",
        ("Act 1: Café", "Plot, Old roads", "Tags: Plot, Old roads\n\n[[The Inn|Inn]] `[a](b.md)`"),
    ),
    (  # Joplin
        "1984_.md",
        "---\ntitle:\xa01984\nupdated: 2024-01-02\nlatitude: 0.0\ntags:\n  - a b\n---\n\nHi",
        ("1984", "a b", "Hi"),
    ),
    (  # Bear
        "Ford.textbundle/text.md",
        "# Ford\nShallow.\n\n#places/wet #old roads#",
        ("Ford", "places/wet, old roads", "Shallow.\n\n#places/wet #old roads#"),
    ),
    (  # the boxes of Obsidian and Notion, and Bear's settings
        "Box.md",
        '> [!tip]- Aloud\n> Wind\n\n<aside> \n💡 Cold\n</aside>\n\nA<!-- {"width":9} --> `%%a%%`',
        ("Box", "", "> **Aloud**\n> Wind\n\n> 💡 Cold\n\nA `%%a%%`"),
    ),
    (
        "Rules.md",
        "---\nOnce upon a time\n---\nEnd",
        ("Rules", "", "---\nOnce upon a time\n---\nEnd"),
    ),
]


def zip_of(files):
    with zipfile.ZipFile(made := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return made.getvalue()


def send(table, seat, files):
    sent = [SimpleUploadedFile(name, data) for name, data in files.items()]
    return words(table.post(seat, table.url("import_pages"), file=sent))


def download(table, seat):
    return table.get(seat, table.url("download_notebook"))


def pages(table):
    return sorted(table.campaign.pages.values_list("title", "tags", "text", "gm_text"))


@pytest.mark.parametrize(("path", "text", "page"), SAVED, ids=range(len(SAVED)))
def test_each_apps_files_in_each_systems_encoding(path, text, page):
    for encoding, end in [
        ("utf-8", "\n"),
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r\n"),
        ("utf-16-be", "\r"),
    ]:
        assert astuple(notes.read(path, text.replace("\n", end).encode(encoding)))[:3] == page


@pytest.mark.parametrize(
    ("matter", "cause"),
    [
        ("title: Act 1: Rain", "is not valid YAML at line 2"),
        ("a: &a [x]\nb: *a", "alias"),
        ("a: " + "[" * 2_000, "nested more than 4 deep"),
        ("a: " + "x" * 5_000, "over 5,000 characters"),
    ],
    ids=range(4),
)
def test_front_matter_that_is_not_read_is_kept(matter, cause):
    note = notes.read("A.md", (text := f"---\n{matter}\n---\nRain").encode())
    assert (note.title, note.text) == ("A", text)
    assert cause in note.remarks[0]


def test_bad_files_are_named_and_the_rest_go_in_once(table):
    vault = {
        "v/keep.md": "---\ntitle: The Keep\n---\nHigh",
        "v/Ford.md": "Below [[keep]]",
        "v/old/Ford.md": "Dry",
        "v/.trash/Gone.md": "Gone",
        "v/map.png": plain("red"),
        "v/Huge.md": "x" * (limits.NOTE_FILE + 1),
    }
    bad = {
        "Empty.md": (b"", "It is empty."),
        "Map.md": (plain("red"), "It is a picture"),
        "Old.md": (b"One\nCaf\xe9", "Line 2 is not UTF-8"),
        "Long.md": (b"x" * 50_001, "A page’s text holds 50,000 characters at most"),
        "Cut.zip": (zip_of(vault)[:-30], "It is no zip file, or it is damaged"),
        "Lost.md": (b"---\ngm_only: '# GM'\n---\nSecret", "Its GM-only section should begin"),
    }
    files = {name: data for name, (data, _) in bad.items()} | {"vault.zip": zip_of(vault)}
    said = send(table, table.ann, files)
    for name, (_, cause) in (bad | {"v/Huge.md": ("", "It is larger than 0.5 MB")}).items():
        assert f"{name} was not imported. {cause}" in said
    assert "3 pages imported." in said
    assert "v/old/Ford.md was imported. Another page has its title." in said
    assert "that a note shows: v/map.png" in said
    keep, ford, _ = table.campaign.pages.filter(owner=table.ann).order_by("pk")
    assert links_in(read(table, table.ann, ford)) == {"keep": keep.uid}
    assert not Page.objects.visible_to(table.ben)

    assert "No pages imported. 3 were in the notebook already." in send(table, table.ann, files)
    assert "3 pages imported." in send(table, table.ben, files)  # Ann's are no business of his


def test_an_import_has_limits(table, monkeypatch):
    three = {"a.zip": zip_of({f"{n}.md": "Some text" for n in range(3)})}
    assert "Choose a file first" in send(table, table.gm, {})
    assert "100 files at most" in send(table, table.gm, {f"{n}.md": b"x" for n in range(101)})
    for limit, said in [("NOTEBOOK_FILES", "2 zipped files"), ("NOTEBOOK_UNPACKED", "in parts")]:
        with monkeypatch.context() as patch:
            patch.setattr(limits, limit, 2)
            assert said in send(table, table.gm, three)
    assert pages(table) == []
    monkeypatch.setattr(limits, "PAGES", 2)
    assert "2.md was not imported. The GMs keep 2 pages" in send(table, table.gm, three)


def test_a_download_holds_what_the_seat_reads_and_imports_again_whole(table):
    text = "# Inn\n[[Lair|Somewhere]], [[Inn#Hush|here]], [[Ox]] [a](b.md)\n\n# GM only\n\n#tag"
    write(table, table.gm, "Inn", text, to=TABLE, gm_text="Hush\n# GM only\n---", tags="no, a: b")
    write(table, table.gm, "Lair", gm_text="Hush")
    for title in ("../CON: é?", "con", "Twin", "Twin", "twin"):
        write(table, table.ben, title, "title:: Hush" * (title == "con"))

    seen = body(download(table, table.ann))
    assert "Somewhere, [[Inn|here]], [[Ox]]" in seen
    assert not any(secret in seen for secret in ("Hush", "Lair", "Twin", "gm_only"))
    own = {"n.zip": b"".join(download(table, table.ann))}
    assert "1 was in the notebook already" in send(table, table.ann, own)

    whole = {"n.zip": b"".join(download(table, table.gm))}
    assert zipfile.ZipFile(io.BytesIO(whole["n.zip"])).namelist() == [
        *("_con.md", "CON é.md", "Inn.md", "Lair.md", "Twin.md", "Twin (2).md", "twin (3).md")
    ]
    assert "No pages imported. 7 were" in send(table, table.gm, whole)
    other = Table("pickfive")
    assert "7 pages imported." in send(other, other.gm, whole)
    assert pages(other) == pages(table)
    assert not Page.objects.visible_to(other.ann)
    assert "Lair.md was imported. Only a GM has" in send(other, other.ann, whole)
    assert other.ann.pages.get(title="Lair").text == "Hush"


def test_what_the_gms_app_hid_is_for_the_gm_alone(table):
    note = {"Inn.md": b"Warm%%Ox lies%%.\n<!-- A\ntrap -->\nDry.\n%%\nNever closed"}
    assert "Its hidden comments are in its GM-only section" in send(table, table.gm, note)
    assert pages(table) == [("Inn", "", "Warm.\n\nDry.", "Ox lies\n\nA\ntrap\n\nNever closed")]


def test_folders_tell_notes_of_one_name_apart(table):
    text = "[[North/Inn|n]] [[Places/South/Inn#Bar|s]] [m](Places/South/Inn.md) [[Old/Ford.md|f]]"
    vault = {"v/Places/North/Inn.md": "N", "v/Places/South/Inn.md": "S", "v/Ford.md": "F"}
    send(table, table.gm, {"v.zip": zip_of(vault | {"v/Map.md": text})})
    north, south, ford, index = (
        table.campaign.pages.get(text__regex=t) for t in ("^N", "^S", "^F", "n]]")
    )
    found = links_in(read(table, table.gm, index))
    assert found == {"n": north.uid, "s": south.uid, "m": south.uid, "f": ford.uid}
    assert "Linked from Map" in words(read(table, table.gm, ford))


def pictures(table):
    rows = PagePicture.objects.filter(page__campaign=table.campaign).order_by("gm_only", "number")
    return [(r.gm_only, r.number, r.caption, quarters(r.picture.data)[0]) for r in rows]


def test_each_apps_pictures_come_in_at_their_places(table):
    text = (
        "![[Pasted image 1.png | 300]] `![[a.png]]`\n"  # Obsidian
        f"![The gate](Keep%20(old)%20{ID}/Caf%C3%A9.png)\n"  # Notion
        "- ![image.png](../assets/cut.png){:height 18, :width 23}\n"  # Logseq
        '<img src="../files/pasted%20image%201.png" width="9">\n'  # Joplin
        "![[lost.png]] ![](https://a.example/b.png) %%![](loose.png)%%"
    )
    part = {
        "v/pages/Keep.md": text,
        "v/files/Pasted image 1.png": plain("red"),
        "v/Café.png": plain("blue"),
        f"v/pages/Keep (old) {ID}/Cafe\u0301.png": plain("green"),
        "v/assets/cut.png": plain("red")[:60],
    }
    files = {"Export.zip": zip_of({"Part-1.zip": zip_of(part)}), "loose.png": plain("blue")}
    said = send(table, table.gm, files)
    assert "1 page imported, with 3 pictures." in said
    assert "Its picture cut.png was left out. That picture is cut short" in said
    assert "not among the files: lost.png." in said
    assert "that a note shows: v/Café.png" in said
    assert pages(table)[0][2:] == (
        "![[Picture 1]] `![[a.png]]`\n![[Picture 2]]\n- ![[Picture 3]]\n![[Picture 1]]\n"
        "![[lost.png]] ![](https://a.example/b.png)",
        "![[GM picture 1]]",
    )
    kept = [(False, 1, "", "red"), (False, 2, "The gate", "green"), (True, 1, "", "blue")]
    assert pictures(table) == kept
    assert "1 was in the notebook already" in send(table, table.gm, files)
    assert pictures(table) == kept


def test_pictures_stand_in_the_text_and_come_back_from_a_download(table, settings):
    text = "Before\n![[Picture 2]]\nAfter ![[GM picture 1]] "
    text += "![](pictures/Inn%20(1)/GM%20picture%201.webp)"
    page = write(table, table.gm, "Inn (1)", text, to=TABLE)
    for colour, caption in [("red", "Last"), ("green", "A [b] | `c`.png"), ("blue", "Hush")]:
        picture = preparing.prepare(io.BytesIO(plain(colour)))
        table.do(table.gm, services.add_picture, page, picture, caption, gm_only=colour == "blue")
    assert re.search(r"Before A \[b.* After .* Last", words(read(table, table.ann, page)))
    assert "Hush" not in body(read(table, table.ann, page))
    assert words(read(table, table.gm, page)).count("GM only Hush") == 1
    own = b"".join(download(table, table.ann))
    assert len(zipfile.ZipFile(io.BytesIO(own)).namelist()) == 3
    assert "1 was in the notebook already" in send(table, table.ann, {"n.zip": own})

    whole, other = {"n.zip": b"".join(download(table, table.gm))}, Table("pickfive")
    assert "1 page imported, with 3 pictures." in send(other, other.gm, whole)
    assert (pages(other), pictures(other)) == (pages(table), pictures(table))
    settings.CAMPAIGN_PICTURES_MB = 0
    assert "was left out. This site keeps no pictures" in send(other, other.ann, whole)


def test_an_archive_carries_pages_with_their_versions_pictures_and_links(table):
    page = write(table, table.gm, "Inn", "Old words", to=[table.ann], gm_text="Hush")
    table.do(table.gm, services.save, page, apart=True, title="Pub", text="![[Picture 1]] New")
    for colour in ("red", "blue"):
        picture = preparing.prepare(io.BytesIO(plain(colour)))
        table.do(table.gm, services.add_picture, page, picture, colour, gm_only=colour == "blue")
    table.do(table.ben, services.delete, write(table, table.ben, "Loot", "Gold"))
    table.do(table.gm, scenes.prepare, "Ambush", "At the [[Inn]]")

    gm = imported(exported(table.campaign))
    assert (pages(gm), pictures(gm)) == (pages(table), pictures(table))
    assert pictures(gm) == [(False, 1, "red", "red"), (True, 1, "blue", "blue")]
    ann, ben = (gm.campaign.seats.get(name=seat.name) for seat in (table.ann, table.ben))
    (copy,) = Page.objects.visible_to(ann)
    assert [*copy.versions.order_by("pk").values_list("title", "text")] == [
        *(("Inn", "Old words"), ("", "Hush"), ("Pub", "![[Picture 1]] New"))
    ]
    assert not Page.objects.visible_to(ben)
    assert Page.objects.restorable_by(ben).get().title == "Loot"
    assert [scene.title for scene in backlinks.to(gm, copy.uid).scenes] == ["Ambush"]


def test_a_long_import_says_how_far_it_has_got(table, monkeypatch):
    told = []
    monkeypatch.setattr(progress.ForPage, "report", lambda _, doing, share: told.append(share))
    send(table, table.gm, {f"{n}.md": b"Text" for n in range(4)})
    assert told == [0, 0.25, 0.5, 0.75]
    assert reverse("import_progress") in body(table.get(table.gm, table.url("import_pages")))
