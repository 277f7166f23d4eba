"""No form stands outside the mechanisms of docs/forms.md."""

import re
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.urls import resolve

from resolution.demo import campaigns
from rpgtools.campaigns import acts
from rpgtools.web import shown
from tests.crawl import HTMX, body, crawl, undone, writes
from tests.markup import Page
from tests.table import client_for

# A form that leads to another page may be plain if it holds only a name, a password or a file.
PLAIN = {
    "accounts/account.html",
    "accounts/delete.html",
    "accounts/passphrase.html",
    "accounts/sign_in.html",
    "accounts/sign_up.html",
    "campaigns/join.html",
    "campaigns/people.html",
    "campaigns/seat_link.html",
    "characters/home.html",
    "error.html",
    "resolution/archive/delete.html",
    "resolution/home_demos.html",
    "upload_form.html",
}
SAME_TWICE = ("/switch/",)  # doing these again changes nothing that anyone could notice
A_FIGURE = re.compile(r"\bfor \d|\d+ (die|dice|players?)\b|\d%")


def faults_in_source(name, source):
    for tag in re.findall(r"<\w+\b[^>]*>", source):
        by_hand = re.search(r"hx-(post|put|patch|delete)|method=\"?post", tag, re.IGNORECASE)
        if by_hand and name not in PLAIN:
            yield f"{name} posts without {{% posts %}}"
        if 'name="base"' in tag:
            yield f"{name} carries a base without {{% save_state %}}"


def faults_in_markup(form):
    sent_by_htmx, name = "hx-post" in form.attributes, form.attributes.get("id", form.action)
    if sent_by_htmx and form.texts and "id" not in form.attributes:
        yield f"{name} needs an id, by which its draft finds it"
    if "data-saves" in form.attributes and "base" not in form.values:
        yield f"{name} saves itself without a MergingForm and its {{% save_state %}}"
    if sent_by_htmx and form.buttons and "audience" in form.options and not form.promises:
        yield f"{name} has an audience that no button shows"
    for button, label in form.labels.items():
        if A_FIGURE.search(" ".join(label.split())) and button not in form.promises:
            yield f"{name} has a figure on “{button}” without {{% shows %}}"


def faults_in_pressing(client, form, button):
    typed = {name: "Typed" for name in form.texts if not name.endswith("faces")}
    sent = form.pressing(button, key="k" * 24, **typed)
    if button in form.promises:
        with undone():
            answer = client.post(form.action, sent | {"shown": '{"Price": 0}'}, headers=HTMX)
        if "Nothing was done: “" not in body(answer):
            yield f"“{button}” at {form.action} does other than it showed"
    with undone():
        first = client.post(form.action, sent, headers=HTMX)
        with writes() as made:
            second = client.post(form.action, sent, headers=HTMX)
    if "Nothing was done: “" in body(first):
        yield f"“{button}” at {form.action} is refused although nothing has changed"
    if first.status_code < 400 and [sql for sql in made if "campaigns_action" not in sql]:
        yield f"“{button}” at {form.action} has a second effect"
    if second.status_code != 404 and first.get("HX-Redirect") != second.get("HX-Redirect"):
        yield f"“{button}” at {form.action} leads elsewhere the second time"


def faults_of(client, *starts):
    pressed = set()
    for _, response in crawl(client, *starts):
        for form in Page(response).forms:
            yield from faults_in_markup(form)
            route = resolve(urlsplit(form.action).path).route
            if "hx-post" not in form.attributes or route.endswith(SAME_TWICE):
                continue
            for button in form.buttons or [""]:
                if (kind := (route, button.split(":")[0], *form.texts[:1])) not in pressed:
                    pressed.add(kind)
                    yield from faults_in_pressing(client, form, button)


def test_templates_post_only_through_the_shared_tags():
    folder = settings.ASSETS / "templates"
    sources = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.html")}
    found = [f for name, path in sources.items() for f in faults_in_source(name, path.read_text())]
    assert found == []
    assert sources.keys() >= PLAIN


@pytest.mark.parametrize("system", settings.SYSTEMS)
def test_each_button_has_one_effect_and_no_other_than_it_showed(db, system):
    stage = campaigns.play(system)
    stage.campaign.characters.update(locked=False)
    player = stage.players[0]
    starts = stage.campaign.get_absolute_url(), player.characters.first().get_absolute_url()
    assert list(faults_of(client_for(stage.gm), *starts)) == []
    assert list(faults_of(client_for(player), *starts)) == []


def test_a_form_that_is_written_by_hand_is_caught():
    assert list(faults_in_source("post.html", '<form method="post"><textarea></textarea></form>'))


@pytest.mark.parametrize(
    ("module", "function", "broken", "fault"),
    [
        (acts, "claim", lambda key, campaign: key, "has a second effect"),
        (shown, "check", lambda request, facts: None, "does other than it showed"),
    ],
)
def test_a_view_that_skips_a_mechanism_is_caught(
    table, monkeypatch, module, function, broken, fault
):
    monkeypatch.setattr(module, function, broken)
    form = Page(table.get(table.ann, table.url("table"))).form_with("say")
    (found,) = faults_in_pressing(table.client(table.ann), form, "say")
    assert fault in found
