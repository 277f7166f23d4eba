"""Ann plays in WebKit or Firefox. Her GM needs no browser."""

import re

import pytest

from tests.factories import PASSWORD
from tests.visitor import Visitor

pytestmark = pytest.mark.engines


@pytest.fixture
def gm(server, ann):
    """The GM of an Arabian Knights campaign that Ann has just joined."""
    gm = Visitor(server.port)
    ann.open(gm.create("arabian"))
    ann.type("Your name", "Ann")
    ann.press("Join")
    ann.sees("Ann joins", "#log")
    return gm


@pytest.fixture
def sheet(ann, gm):
    """The address of the ready-made character with which Ann is at the table."""
    ann.find("#start button.card").click()
    ann.press("Submit and play")
    ann.find("#contest")
    ann.is_live()
    return re.search(r'"(/sheet/\w+/)', gm.get(gm.table).text)[1]


def add_status(gm, sheet, status):
    assert gm.post(f"{sheet}tools/", htmx=True, do="status", status=status).status == 204


def test_building_and_each_function_sits_beside_its_ranks(ann, gm):
    ann.type("Character name", "Zahra")
    ann.press("Start building")
    ann.sees("Only the name is needed")
    ann.press("Next: Functions")
    ann.sees("0 of 6 ranked")
    fight = ann.find(".ranking fieldset", "Fight")
    ann.press("3", fight)
    ann.sees("1 of 6 ranked")
    name, ranks = (ann.box(ann.find(part, scope=fight)) for part in ("legend", ".chips"))
    assert name["width"] > 100
    assert name["right"] <= ranks["left"]
    assert ranks["top"] < name["bottom"]


def test_rolling_and_hearing_the_table(ann, gm, sheet):
    ann.press("Fight")
    ann.press("Standard")
    ann.sees("to succeed")
    ann.press("Roll 3 dice")
    ann.find(".last-result .die")
    ann.press("Story")
    ann.find("#log .die")
    gm.say("The guard turns")
    ann.sees("The guard turns", "#log")
    assert ann.run("return document.querySelectorAll('#log .dice').length") == 1


def test_notes_save_themselves_while_the_sheet_stays_live(ann, gm, sheet):
    ann.open(sheet)
    ann.type("Notes", "The ferry ")
    add_status(gm, sheet, "soaked")
    ann.sees("soaked")
    ann.driver.switch_to.active_element.send_keys("costs two.")
    ann.until(lambda: "The ferry costs two." in gm.get(sheet).text, "the notes to be saved")


def test_new_cards_above_a_text_box_do_not_move_it(ann, gm, sheet):
    ann.find("#contest .more > summary").click()
    ann.type("What are you trying?", "Half a thought")
    box = ann.field("What are you trying?")
    ann.run("scrollBy(0, 40)")
    on_screen, in_page = ann.box(box)["top"], ann.run("return document.body.offsetHeight")
    guards = {"quick-name": "Guard", "quick-count": 4, "quick-shown": "on", "quick-grade": "extra"}
    assert gm.post(f"{gm.table}add/", htmx=True, do="add", **guards).status == 204
    ann.sees("Guard 4", "#cast")
    assert ann.run("return document.body.offsetHeight") != pytest.approx(in_page, abs=20)
    assert ann.box(box)["top"] == pytest.approx(on_screen, abs=2)


def test_an_update_above_the_message_box_does_not_move_it(ann, gm, sheet):
    ann.press("Story")
    ann.type("Message", "Half a thought")
    box = ann.field("Message")
    on_screen = ann.box(box)["top"]
    for number in range(5):
        gm.say("A long line. " * 40 + f"Number {number}")
    ann.sees("Number 4", "#log")
    assert ann.run("return document.getElementById('scroll').scrollTop") > 0
    assert ann.box(box)["top"] == pytest.approx(on_screen, abs=2)
    newest = ann.find("#log > :last-child")
    ann.until(lambda: 0 < ann.box(newest)["bottom"] <= on_screen, "the log to follow")


def test_back_shows_no_page_of_someone_who_has_signed_out(ann, sheet, driver):
    ann.open("/account/")
    ann.type("Username", f"ann in {driver.name}")
    ann.type("Password", PASSWORD)
    ann.press("Make my account")
    ann.sees("Your account is ready")
    ann.press("Account")
    ann.press("Sign out")
    ann.sees("Signed out")
    ann.back()
    ann.sees("Make an account")
    ann.back()
    ann.sees("Look around a demo first")  # which only those with no campaign are offered


def test_back_shows_a_sheet_as_it_is_now_and_live(ann, gm, sheet):
    ann.open(sheet)
    ann.press("Changes")
    ann.find("h1", "Who changed what")
    add_status(gm, sheet, "soaked")
    ann.back()
    ann.sees("soaked")
    add_status(gm, sheet, "shivering")
    ann.sees("shivering")


def test_the_print_preview_fits_the_screen(ann, sheet):
    ann.open(f"{sheet}print/")
    paper, room = (ann.box(ann.find(part)) for part in (".paper", ".preview"))
    assert paper["right"] <= ann.run("return innerWidth")
    assert paper["width"] == pytest.approx(room["width"], abs=1)
    assert paper["height"] == pytest.approx(room["height"], abs=1)
