"""Files and paper, through a real browser and server."""

import http.client
import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE, live, log

CROWDED = """
import json
from characters import files
from resolution.demo.tables import play

stage = play({system!r})
party = [files.dump(pc) for pc in stage.campaign.characters.filter(is_npc=False)]
for number in range(8 - len(party)):
    crowded = party[number % len(party)] | {{
        "name": "Maximiliana " * 5, "concept": "Wanderer " * 22, "notes": "A debt.\\n" * 2000,
        "statuses": [f"Cursed by the witch of gate {{gate}}" for gate in range(4)],
    }}
    pc = stage.pc(stage.players[0], crowded, approved=False)
print(json.dumps([stage.gm.link_path, stage.campaign.uid, pc.uid]))
"""

LONG_LOG = """
import json
from resolution import messages
from resolution.demo.stage import Stage

stage = Stage("brawn")
stage.do(stage.gm, lambda act: [messages.say(act, "word " * 4000) for _ in range(1000)])
print(json.dumps([stage.gm.link_path, stage.campaign.uid]))
"""


def choose(page, content):
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": content}
    page.get_by_label("File", exact=True).set_input_files(file)
    page.get_by_role("button", name="Upload").click()


def download(page, link):
    with page.expect_download() as started:
        page.get_by_role("link", name=link, exact=True).click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_a_sheet_and_a_campaign_go_out_and_come_back(people):
    gm, ann = people.gm("Brawn"), people.player("Ann")
    sheet = {"format": "rpgtools-sheet", "system": "brawn", "name": "Zoë", "brawn": 3}
    ann.get_by_role("link", name="Upload a sheet file").click()
    choose(ann, b" " * 1_000_001)
    expect(ann.get_by_role("alert")).to_contain_text("larger than 1 MB")
    choose(ann, b'{"name": "Zoe",}')
    expect(ann.get_by_role("alert")).to_contain_text("Line 1, column")
    expect(ann.get_by_role("progressbar")).to_be_hidden()
    people.shot(ann, "files-upload-refused")
    choose(ann, json.dumps(sheet).encode("utf-16"))
    expect(ann.get_by_text("Zoë fits this campaign’s rules.")).to_be_visible()
    ann.goto(ann.url.partition("build/")[0])
    name, saved = download(ann, "Download")
    assert (name, json.loads(saved)) == ("Zoë.json", sheet | {"version": 1})
    people.shot(ann, "files-sheet", full_page=True)

    ann.goto(gm.url)
    live(ann)
    gm.get_by_role("link", name="Settings").click()
    people.shot(gm, "files-settings")
    gm.get_by_role("link", name="Delete the campaign").click()
    _, archive = download(gm, "Download the archive")
    people.shot(gm, "files-delete")
    gm.get_by_label("type the campaign’s name").fill("The Test")
    gm.get_by_role("button", name="Delete for good").click()
    expect(gm.get_by_text("The Test has been deleted.")).to_be_visible()
    expect(ann.get_by_role("heading", name="Nothing here")).to_be_visible()

    gm.get_by_role("link", name="Import a campaign").click()
    held = []
    gm.route("**/import/", lambda route: held.append(route))
    choose(gm, archive)
    expect(gm.get_by_role("progressbar")).to_be_visible()
    held[0].continue_()
    expect(gm.get_by_text("The Test is imported")).to_be_visible()
    people.shot(gm, "files-imported")
    gm.get_by_role("listitem").filter(has_text="Ann").get_by_role(
        "button", name="Seat link"
    ).click()
    ann = people.seat(gm.get_by_role("textbox", name="Seat link").input_value())
    expect(log(ann)).to_contain_text("Ann joins the table.")
    assert "Zoë" in ann.content()


def test_play_goes_on_during_an_export_which_is_of_one_moment(people):
    link, campaign = people.server.run(LONG_LOG)
    gm = people.open(link, LAPTOP)
    gm.get_by_role("button", name="Take this seat").click()
    cookies = "; ".join(f"{c['name']}={c['value']}" for c in gm.context.cookies())

    def start():
        connection = http.client.HTTPConnection("127.0.0.1", people.server.port, timeout=30)
        connection.request("GET", f"/c/{campaign}/export/", headers={"Cookie": cookies})
        response = connection.getresponse()
        return connection, response, response.read(100)

    live(gm)
    # 20 MB is more than the sockets hold, so the server waits mid-way for these slow readers.
    (connection, response, first), (abandoned, _, _) = start(), start()
    gm.get_by_label("Message", exact=True).fill("Meanwhile")
    gm.get_by_role("button", name="Send", exact=True).click()
    expect(log(gm)).to_contain_text("Meanwhile")
    abandoned.close()
    archive = first + response.read()
    connection.close()
    assert len(json.loads(archive)["tables"]["campaigns.part"]) == 1000
    assert b"Meanwhile" not in archive


@pytest.mark.parametrize("system", ["pickfive", "notamber", "arabian"])
def test_blank_and_crowded_sheets_each_take_one_page(people, system):
    link, campaign, character = people.server.run(CROWDED.format(system=system))
    page = people.seat(link, PHONE, color_scheme="dark")
    for path in (f"/print/{system}/", f"/sheet/{character}/print/", f"/c/{campaign}/cast/print/"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        expect(page.locator(".leaf")).to_have_css("color", "rgb(0, 0, 0)")
        for paper in ("A4", "Letter"):
            pdf = page.pdf(format=paper)
            assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1, (path, paper)
