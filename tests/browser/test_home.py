"""What the home page offers to someone with no campaign."""

from urllib.parse import urljoin

from playwright.sync_api import expect


def test_the_site_can_be_put_on_a_home_screen(people):
    page = people.open()
    address = page.locator("link[rel=manifest]").evaluate("link => link.href")
    answer = page.request.get(address)
    assert answer.headers["content-type"].startswith("application/manifest+json")
    icons = answer.json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        png = page.request.get(urljoin(address, icon["src"])).body()
        assert f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}" == icon["sizes"]
    assert page.request.get("/favicon.ico").body().startswith(b"\0\0\1\0")


def test_a_systems_public_tools_are_one_tap_away(people):
    page = people.open()
    page.get_by_role("link", name="Odds").click()
    expect(page).to_have_url("/odds/")
    page.go_back()
    page.get_by_role("link", name="Blank sheet").first.click()
    expect(page.get_by_role("button", name="Print")).to_be_visible()


def test_only_the_chosen_system_looks_chosen(people):
    page = people.open("/", color_scheme="dark")
    chosen, other = (page.get_by_role("radio", name=name) for name in ("NotAmber", "Pick Five"))
    chosen.check()
    expect(chosen).to_have_css("border-top-width", "7px")
    expect(other).to_have_css("border-top-width", "2px")
