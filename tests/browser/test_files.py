"""Files and paper, through a real browser and server."""

import json
import re

from playwright.sync_api import expect

from tests.browser.people import PHONE, live, log, menu
from tests.visitor import Visitor

CROWDED = """
import json
from characters.files import sheet_file
from tests.factories import PCFactory
from tests.resolution.archive.archives import imported, kept

made = []
for system in ("pickfive", "notamber", "arabian"):
    gm = imported(kept(system))
    party = list(gm.campaign.characters.filter(is_npc=False))
    crowded = sheet_file.dump(party[0]) | {
        "name": "Maximiliana " * 5, "concept": "Wanderer " * 22, "notes": "A debt.\\n" * 2000,
        "statuses": [f"Cursed by the witch of gate {gate}" for gate in range(4)],
    }
    for _ in range(8 - len(party)):
        pc = PCFactory(seat=gm, blank=True, draft=True, **crowded)
    made.append([system, gm.link_path, gm.campaign.uid, pc.uid])
print(json.dumps(made))
"""

LONG_LOG = """
import json
from resolution.posts.services import say
from rpgtools.campaigns.acts import acting_as
from tests.factories import CampaignFactory, gm_of

gm = gm_of(CampaignFactory())
with acting_as(gm) as act:
    for _ in range(200):
        say(act, " " * 100_000)
print(json.dumps(gm.link_path))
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
    ann_uploads_a_sheet_and_downloads_it(people, ann)
    archive = the_gm_keeps_an_archive_and_deletes_the_campaign(people, gm, ann)
    the_archive_is_imported_and_ann_sits_down_again(people, gm, archive)


def ann_uploads_a_sheet_and_downloads_it(people, ann):
    sheet = {"format": "rpgtools-sheet", "system": "brawn", "name": "Zoë", "brawn": 3}
    ann.get_by_role("link", name="Upload a sheet file").click()
    choose(ann, b" " * 1_000_001)
    expect(ann.get_by_role("alert")).to_contain_text("larger than 1 MB")
    expect(ann.locator("#upload [aria-busy]")).to_have_count(0)
    choose(ann, b'{"name" "Zoe"}')
    expect(ann.get_by_role("alert")).to_contain_text("Line 1, column")
    expect(ann.get_by_role("progressbar")).to_be_hidden()
    people.shot(ann, "files-upload-refused")
    choose(ann, json.dumps(sheet).encode("utf-16"))
    expect(ann.get_by_text("Zoë fits this campaign’s rules.")).to_be_visible()
    ann.goto(ann.url.partition("build/")[0])
    name, saved = download(ann, "Download")
    assert (name, json.loads(saved)) == ("Zoë.json", sheet | {"version": 1})
    people.shot(ann, "files-sheet", full_page=True)


def the_gm_keeps_an_archive_and_deletes_the_campaign(people, gm, ann):
    ann.goto(gm.url)
    live(ann)
    menu(gm, "Settings")
    people.shot(gm, "files-settings")
    gm.get_by_role("link", name="Delete the campaign").click()
    _, archive = download(gm, "Download the archive")
    people.shot(gm, "files-delete")
    gm.get_by_label("type the campaign’s name").fill("The Test")
    gm.get_by_role("button", name="Delete for good").click()
    expect(gm.get_by_text("The Test has been deleted.")).to_be_visible()
    expect(ann.get_by_role("heading", name="This campaign has been deleted")).to_be_visible()
    return archive


def the_archive_is_imported_and_ann_sits_down_again(people, gm, archive):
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


def test_the_import_page_shows_how_far_the_server_has_got(people):
    page = people.open("/import/")
    page.route("**/import/", lambda route: None)  # never answered, as if the work went on
    page.route("**/progress/", lambda route: route.fulfill(json={"doing": "Saving", "share": 0.4}))
    page.evaluate("addEventListener('htmx:beforeSend', (event) => (window.xhr = event.detail.xhr))")
    choose(page, b"{}")
    page.wait_for_function("() => window.xhr?.upload.dispatchEvent(new Event('load'))")
    assert page.evaluate("xhr.timeout") == 0
    expect(page.get_by_role("status").filter(has_text="Saving…")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_js_property("value", 0.4)


def test_play_goes_on_during_an_export_which_is_of_one_moment(people):
    gm = Visitor(people.server.port).follow(people.server.run(LONG_LOG))
    # 20 MB is more than the sockets hold, so the server waits mid-way for these slow readers.
    kept, abandoned = (gm.open("GET", f"{gm.table}export/") for _ in range(2))
    first = kept.read(100)
    assert abandoned.read(100) == first
    assert gm.say("Meanwhile").status < 300
    assert gm.post(f"{gm.table}cast/new/", name="Latecomer", do="blank").status == 302
    abandoned.connection.close()
    tables = json.loads(first + kept.read())["tables"]
    kept.connection.close()
    assert len(tables["campaigns.entry"]) == 200
    assert tables["characters.character"] == []


def test_blank_and_crowded_sheets_each_take_one_page(people):
    page = people.open("/", PHONE, color_scheme="dark")
    for system, link, campaign, character in people.server.run(CROWDED):
        page.goto(link)
        page.get_by_role("button", name="Take this seat").click()
        live(page)
        for path, papers in [
            (f"/print/{system}/", ["Letter"]),
            (f"/sheet/{character}/print/", ["A4", "Letter"]),
            (f"/c/{campaign}/cast/print/", ["Letter"]),
        ]:
            page.goto(path)
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
            expect(page.locator(".leaf")).to_have_css("color", "rgb(0, 0, 0)")
            for paper in papers:
                pages = re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))
                assert len(pages) == 1, (path, paper)
