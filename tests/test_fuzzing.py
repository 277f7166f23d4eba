"""The parsers that we wrote, fed damaged input: each gives a value or a refusal, never a crash.

The search is seeded, and short. `RPGTOOLS_FUZZ=50` makes it fifty times as long. A new parser
joins with a few good samples and one call of `damaged_text` or `damaged_json`.
"""

import copy
import io
import json
import os
import random
import re
from contextlib import ExitStack
from dataclasses import astuple
from functools import partial
from html.parser import HTMLParser
from urllib.parse import quote, urlsplit

import pytest
from django.db import connection
from markdown_it import MarkdownIt
from PIL import ExifTags, Image, ImageCms

from characters import services, systems
from characters.files import sheet_file
from characters.pickfive.rules.paste import read_paste
from resolution.archive import verifying
from resolution.discord import addresses, markup
from resolution.models import UNLOGGED
from resolution.notebook.files import notes, unpacking
from resolution.posts import commands, formulas
from rpgtools import limits
from rpgtools.campaigns.acts import acting_as
from rpgtools.campaigns.models import Crop
from rpgtools.campaigns.pictures import preparing
from rpgtools.prose.parsing import room_for
from rpgtools.prose.rendering import as_html
from rpgtools.prose.rewriting import as_markdown
from rpgtools.refusal import Refusal
from tests import pictures
from tests.crawl import body, undone
from tests.factories import CampaignFactory, gm_of
from tests.resolution.archive.archives import SYSTEMS, imported, kept
from tests.resolution.notebook.test_files import SAVED, zip_of
from tests.table import client_for

EFFORT = int(os.environ.get("RPGTOOLS_FUZZ", 1))

SCRAPS = [
    *"{}[]\",:\\/*#`'“”()%&=+-.;\t\n\r\0 \u00a0\u0301\u202e\ufeffß²٣ﷺ𐍈",
    *("//", "/*", "```", "\\u", "\\ud800", "1e999", "NaN", "null", "-0", "9" * 30, "../", "%ff"),
]
VALUES = [
    *(None, True, False, 0, 1, 2, 3, -1, 0.5, 999, 32_768, 2**63, 10**400, "", " ", "x", "²", "3"),
    *(
        "ﷺ" * 60,
        "x" * 300,
        "1970-01-01T00:00:00Z",
        [],
        [[]],
        ["x"],
        [1],
        {},
        {"": {}},
        {"a": ["b"]},
    ),
]
# How pydantic, Python and the databases word their errors.
RAW = re.compile(r"Input should|should have|validation|Error\b|constraint|Expecting|pydantic")


def damaged_text(samples, count):
    chance = random.Random(0)
    for _ in range(count * EFFORT):
        text = chance.choice(samples)
        for _ in range(chance.randint(1, 3)):
            start = chance.randint(0, len(text))
            end = start + chance.choice([0, 0, 1, 1, 5, 40])
            scrap = chance.choice(["", text[start:end] * 2, *chance.sample(SCRAPS, 4)])
            text = text[:start] + scrap + text[end:]
        yield text


def damaged_json(samples, count):
    """Still JSON, with one value replaced, dropped, repeated or moved."""
    chance = random.Random(0)
    for _ in range(count * EFFORT):
        whole = copy.deepcopy(chance.choice(samples))
        (holder, key), (other, its_key) = _somewhere(whole, chance), _somewhere(whole, chance)
        match chance.randrange(5):
            case 0:
                del holder[key]
            case 1 if isinstance(holder, list):
                holder.append(holder[key])
            case 2:
                holder[key] = copy.deepcopy(other[its_key])
            case _:
                holder[key] = chance.choice(VALUES)
        yield json.dumps(whole)


def _somewhere(holder, chance):
    """A list or object and one of its keys. It goes down a level at a time, so that a small table
    is hit as often as a large one."""
    keys = list(holder) if isinstance(holder, dict) else range(len(holder))
    deeper = [key for key in keys if holder[key] and isinstance(holder[key], dict | list)]
    if deeper and chance.random() < (0.5 if "id" in keys or "name" in keys else 0.95):
        return _somewhere(holder[chance.choice(deeper)], chance)
    return holder, chance.choice(keys)


def outcomes(read, texts):
    """What was read. Every other text was refused in a sentence of our own."""
    values, refusals = [], 0
    for text in texts:
        try:
            values.append(read(io.BytesIO(text if isinstance(text, bytes) else text.encode())))
        except Refusal as refusal:
            refusals += 1
            assert not RAW.search(str(refusal))
            assert str(refusal).endswith((".", "?"))
            assert len(str(refusal)) < 1_000
        except Exception as error:
            error.add_note(f"The input was {text[:3_000]!a}")
            raise
    assert refusals
    return values


def sheets(system):
    """The ready-made ones, and those of a played campaign, which have more in them."""
    played = [v["data"] for v in json.loads(kept(system))["tables"]["characters.sheetversion"]]
    head = {"format": sheet_file.FORMAT, "system": system}
    return [head | dict(sheet) for sheet in [*systems.get(system).ready_made(), *played]]


@pytest.mark.parametrize("system", SYSTEMS)
def test_sheet_files(db, system):
    samples = sheets(system)
    texts = [f"```json\n{json.dumps(sheet, indent=1)}\n```" for sheet in samples]
    read = outcomes(sheet_file.read, [*damaged_text(texts, 150), *damaged_json(samples, 150)])
    assert read

    gm = gm_of(CampaignFactory(system=system))
    for file in read[-8 * EFFORT :]:
        with undone(), acting_as(gm) as act:
            character = services.create(act, file=file, npc=sheet_file.split(file)[0].npc)
            sheet_file.check(sheet_file.dump(character))


@pytest.mark.parametrize("system", SYSTEMS)
def test_archives(db, system):
    def open_it(file):
        with undone():
            gm = imported(file.read())
            connection.check_constraints()
            browser = client_for(gm)
            waiting = gm.campaign.contests.filter(progress__in=UNLOGGED)
            for page in ("", "history/", *(f"contest/{contest.uid}/" for contest in waiting)):
                assert browser.get(gm.campaign.get_absolute_url() + page).status_code < 400

    text = kept(system).decode()
    outcomes(open_it, [*damaged_text([text], 5), *damaged_json([json.loads(text)], 10)])
    outcomes(verifying.verify, [*damaged_text([text], 15), *damaged_json([json.loads(text)], 15)])


def test_pasted_npcs():
    samples = [
        "Corwin: WAR WAR END END Pattern",
        '1. Marrec (elder): PSY, Trump; "Border Riders" Shape Shift STR\n- A guard: mortal',
        "Fiona\tPSY\tPSY\tPattern\tTrump\t“Her tower”",
    ]
    pastes = [read_paste(text) for text in damaged_text(samples, 1_000)]
    assert {(bool(paste.npcs), bool(paste.errors)) for paste in pastes} == {
        (True, False),
        (False, True),
    }


def test_webhook_addresses():
    """Parsed and never sent to. Whatever is accepted is Discord's, and is fit to go in a path."""
    samples = [
        "https://discord.com/api/webhooks/223704706495545344/3d89bb75-72e0_fb30",
        "https://canary.discordapp.com/api/v10/webhooks/1/a/?wait=true&thread_id=42",
    ]
    accepted = 0
    for text in damaged_text(samples, 3_000):
        try:
            address = addresses.parse(text)
        except Refusal:
            continue
        accepted += 1
        url = urlsplit(text.strip())
        assert url.scheme == "https"
        assert re.fullmatch(r"(canary\.)?discord(app)?\.com", url.netloc.lower())
        assert f"/webhooks/{address.number}/{address.token}" in url.path
        assert re.fullmatch(r"[0-9]+ [A-Za-z0-9_-]+ [0-9]*", " ".join(astuple(address)))
    assert 0 < accepted < 3_000 * EFFORT


def test_text_is_split_for_discord():
    sample = "One. Two 🎲🎲🎲 three\n\n```\ncode\nmore code\n```\n" + "long" * 30 + "\\*\n> said"

    def bare(text):
        return re.sub(r"[\s`]", "", text)

    for text in damaged_text([sample], 1_000):
        pieces = list(markup.split(text, 40))
        assert all(0 < markup.length(piece) <= 40 for piece in pieces)
        assert bare("".join(pieces)) == bare(text)


class Drawn(HTMLParser):
    """Checks each tag that a post is drawn with."""

    TAGS = set("p br em strong s code pre blockquote ul ol li hr a".split())  # noqa: SIM905
    ATTRIBUTES = re.compile(
        r"class=(title|subtitle|lines)|start=\d+|target=_blank|rel=noreferrer|title=.*"
        r"|href=(https?://[^/]|mailto:).*",
        re.IGNORECASE | re.DOTALL,
    )

    def __init__(self, html):
        super().__init__()
        self.open, self.met = [], set()
        self.feed(html)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        assert tag in self.TAGS
        assert all(self.ATTRIBUTES.fullmatch(f"{name}={value}") for name, value in attributes)
        self.met.add(tag)
        self.open += [] if tag in ("br", "hr") else [tag]

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


def test_markdown():
    """Nor does it turn into a picture, a heading or HTML in a reader that allows those."""
    samples = [
        "# Night\n\n*She* waits, **still**, ~~alone~~.\n> A letter\n> - one\n>   2. two\n\n---",
        '[a](https://a.example "t") ![b](http://b.example/b.png) <mailto:c@d.example> example.com',
        "[a][r] [b](javascript:x) <javascript:x> &#106; `<i>`\n\n[r]: https://a.example/(x)",
        '```entry card\n</code>\n```\n<article class="entry roll"><img src=x onerror=y>\n===\n\tz',
    ]
    elsewhere, met = MarkdownIt(), set()
    for text in damaged_text(samples, 400):
        assert len(as_html(text)) <= room_for(text)
        met |= Drawn(as_html(text)).met
        blocks = elsewhere.parse(as_markdown(text))
        kinds = {each.type for block in blocks for each in (block, *(block.children or ()))}
        assert not kinds & {"image", "heading_open", "html_block", "html_inline"}, ascii(text)
    assert met == Drawn.TAGS


def test_commands_and_dice():
    """However a secret command is mistyped, it is not a public post while it has a slash."""
    samples = [
        *("/w GM the ring", '/whisper "Ann Lee" /me winks', "/w [Ben, Ann] /r d20", "/gm a\nb"),
        *("/gmroll 4dF+2 Sneaking", "/roll 2d6+1d4-1 # Climb", "/r 100d100", "/r d%-9999"),
    ]
    names = [("Ann Lee", "ann"), ("Ben", "ben")]
    typed = list(damaged_text(samples, 2_000))
    read = outcomes(lambda file: (text := file.read().decode(), commands.parse(text, names)), typed)
    assert any(said.formula for _, said in read)
    for text, said in read:
        if re.match(r"\s*/(?!/)", text):
            assert said.to or said.formula or said.emote, ascii(text)
        if said.formula:
            assert formulas.read(str(said.formula)) == (said.formula, "")
            assert 1 <= sum(dice.count for dice in said.formula.dice) <= limits.FREE_DICE
            assert all(2 <= dice.sides <= 100 for dice in said.formula.dice)


def test_links(table):
    """As a chat window or a slip of the thumb leaves them."""
    table.contest(table.gm, [table.ox])
    campaign, entry = table.campaign, table.campaign.entries.latest("pk")
    filters = f"q=ox+%22a+b%22&since=2020-01-31&character={table.ox.uid}&before={entry.uid}"
    samples = [
        *(campaign.invitation_path, table.ann.link_path, table.ox.get_absolute_url()),
        f"{table.url('history')}?{filters}",
        table.url("entry", entry.uid),
        f"{table.url('recap')}?session={campaign.session.uid}&after={entry.uid}&public=on",
        f"{table.url('dice')}?seed={campaign.seeds.first().hash}&before={entry.uid}",
        f"{table.url('table')}?seat={table.ann.uid}",
        "/odds/?pool=7&against=4&target=3",
    ]
    statuses = set()
    for link in damaged_text(samples, 200):
        answer = table.client(table.gm).get("/" + quote(link.lstrip("/"), safe="/?&=%+"))
        body(answer)
        statuses.add(answer.status_code)
    assert {200, 404} <= statuses
    assert max(statuses) < 500


def damaged_bytes(samples, count):
    """Mostly near the start, where a picture says what it is."""
    chance = random.Random(0)
    for _ in range(count * EFFORT):
        data = chance.choice(samples)
        for _ in range(chance.randint(1, 3)):
            start, length = int(len(data) * chance.random() ** 3), chance.choice([1, 1, 2, 4, 40])
            scrap = chance.choice([b"", bytes(length), b"\xff" * length, chance.randbytes(length)])
            data = data[:start] + scrap + data[start + length :]
        yield data


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::PIL.Image.DecompressionBombWarning")
def test_pictures(quick_decoder, monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_PIXELS", 100_000)  # or a damaged header makes it slow
    exif, srgb = Image.Exif(), ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
    exif[ExifTags.Base.Orientation] = 6
    image, marked = pictures.quartered(), {"exif": exif.tobytes(), "icc_profile": srgb.tobytes()}
    moving = {"save_all": True, "append_images": [image.rotate(180)]}
    samples = [
        *(pictures.saved(image, kind, **marked) for kind in ("JPEG", "PNG", "WEBP", "HEIF")),
        *(pictures.saved(image.convert("RGBA"), kind, **moving) for kind in ("GIF", "PNG", "WEBP")),
        pictures.saved(image.convert("CMYK"), "JPEG", progressive=True),
        pictures.saved(image, "WEBP"),
    ]
    kept = outcomes(partial(preparing.prepare, crop=Crop()), damaged_bytes(samples, 400))
    assert kept
    for picture in kept:
        stored = pictures.opened(picture.data)
        assert (stored.format, stored.size) == ("WEBP", (picture.width, picture.height))
        assert not {"exif", "icc_profile"} & stored.info.keys()


def test_notes():
    """Whatever is read can be stored, and is read the same from our own download."""
    texts = [text for _, text, _ in SAVED] + [notes.write(notes.Note("A", "b", "c", "d"))]
    read = outcomes(lambda file: notes.read("A.md", file.read()), damaged_text(texts, 600))
    assert read
    for note in read:
        again = notes.read("B.md", notes.write(note).encode())
        assert astuple(again)[:4] == astuple(note)[:4]

    def unpack(file):
        with ExitStack() as held:
            return [each.read() for each in unpacking.Unpacked([("a.zip", file)], held).files]

    whole = zip_of({"é/a.md": texts[0], "b.md": texts[1]})
    assert outcomes(unpack, damaged_bytes([whole], 600))
