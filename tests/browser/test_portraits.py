"""Choosing and cropping a portrait on a phone, while the table watches."""

from playwright.sync_api import expect

from rpgtools import limits
from tests.browser.people import cards, press, settle
from tests.pictures import QUARTERS, quartered, quarters, saved


def choose(page, data, label="Portrait"):
    page.get_by_label(label).set_input_files(
        {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": data}
    )


def colours(face):
    """As they are on the screen."""
    expect(face).to_have_js_property("complete", True)
    return quarters(face.screenshot())


def in_the_builder(people, ann):
    """The text that is being typed beside it stays, and is saved."""
    ann.get_by_role("button", name="Step 1").click()
    ann.get_by_label("Known for").fill("Never losing")
    choose(ann, saved(quartered(800, 1200), "HEIF"))
    assert colours(ann.locator("img.face")) == QUARTERS
    settle(ann)
    ann.reload()
    expect(ann.get_by_label("Known for")).to_have_value("Never losing")
    people.shot(ann, "portrait-builder")


def bad_files(people, ann):
    old = ann.locator("img.face:visible").get_attribute("src")
    choose(ann, b"Not a picture")
    expect(ann.get_by_role("alert")).to_contain_text("not a JPEG, PNG, WebP, GIF or HEIC")
    people.shot(ann, "portrait-refused")
    choose(ann, bytes(limits.PICTURE_FILE + 1))
    expect(ann.get_by_text("That file is larger than 25 MB")).to_be_visible()
    expect(ann.locator("img.face:visible")).to_have_attribute("src", old)


def crop_by_keyboard(people, ann):
    press(ann, "Crop the portrait")
    for slider, key in [("Zoom", "End"), ("Left to right", "End"), ("Top to bottom", "Home")]:
        ann.get_by_label(slider).press(key)
    assert quarters(ann.locator(".crop-frame").screenshot()) == ["green"] * 4


def crop_by_dragging(people, ann):
    frame = ann.locator(".crop-frame").bounding_box()
    ann.mouse.move(frame["x"] + 20, frame["y"] + 100)
    ann.mouse.down()
    ann.mouse.move(frame["x"] + 20 + 2 * frame["width"], frame["y"] + 100)
    ann.mouse.up()
    expect(ann.get_by_label("Left to right")).to_have_value("50")
    assert quarters(ann.locator(".crop-frame").screenshot()) == ["red", "green"] * 2
    people.shot(ann, "portrait-crop")
    old = ann.locator("img.face:visible").get_attribute("src")
    press(ann, "Save the crop")
    expect(ann.locator("img.face:visible")).not_to_have_attribute("src", old)
    assert colours(ann.locator("img.face:visible")) == ["red", "green"] * 2


def test_a_portrait_from_choosing_to_removing(people):
    gm, ann = people.gm("Pick Five"), people.player("Ann")
    press(ann, "Corwin", exact=False)
    in_the_builder(people, ann)
    assert colours(cards(gm).locator("img.face")) == QUARTERS

    ann.goto(ann.url.partition("build/")[0])
    for step in (bad_files, crop_by_keyboard, crop_by_dragging):
        step(people, ann)
    people.shot(ann, "portrait-sheet")

    with ann.expect_file_chooser():
        ann.get_by_label("Portrait").press("Enter")
    press(ann, "Remove the portrait")
    for page in (ann, gm):
        expect(page.locator("img.face")).to_have_count(0)
