"""Templates run one way, as imports do: resolution → characters → rpgtools."""

import re

import pytest
from django.conf import settings
from django.template import engines
from django.urls import URLResolver, get_resolver, resolve

from rpgtools.web import additions
from tests.table import words

LAYERS = ["rpgtools", "characters", "resolution"]
FOLDER = settings.ASSETS / "templates"
TEMPLATES = {str(path.relative_to(FOLDER)): path.read_text() for path in FOLDER.rglob("*.html")}


def app_of_file(name):
    folder = name.split("/")[0]
    return folder if folder in LAYERS else "rpgtools"


def app_of_module(name):
    return name.split(".")[0]


def views_by_name(resolver, namespace=""):
    for each in resolver.url_patterns:
        if isinstance(each, URLResolver):
            yield from views_by_name(each, f"{each.namespace}:" if each.namespace else namespace)
        else:
            yield f"{namespace}{each.name}", each.callback


def references(source):
    """Each template, static file, tag library and address that it names, with the owning app."""
    views, libraries = dict(views_by_name(get_resolver())), engines["django"].engine.libraries
    for name in re.findall(r"""{% (?:include|extends|static) ["']([^"']+)""", source):
        yield name, app_of_file(name)
    for name in " ".join(re.findall(r"{% load (.*?) %}", source)).split():
        yield name, app_of_module(libraries[name])
    for name in re.findall(r"""{% url ["']([^"']+)""", source):
        yield name, app_of_module(views[name].__module__)
    for path in re.findall(r'(?:href|action|hx-get|hx-post)="(/[^"?#]+)', source):
        yield path, app_of_module(resolve(re.sub(r"{{.*?}}", "x", path)).func.__module__)


def reaching_up(name, source):
    own = LAYERS.index(app_of_file(name))
    return [what for what, app in references(source) if app in LAYERS[own + 1 :]]


def test_no_template_names_anything_of_an_app_above_it():
    found = {name: reaching_up(name, source) for name, source in TEMPLATES.items()}
    assert {name: named for name, named in found.items() if named} == {}


@pytest.mark.parametrize(
    "source",
    [
        '{% include "resolution/say.html" %}',
        "{% load dice %}",
        "{% url 'history' uid %}",
        "{% url 'arabian:odds' %}",
        '<a href="/c/{{ uid }}/rules/">',
    ],
)
def test_each_way_of_reaching_up_is_caught(source):
    assert reaching_up("characters/planted.html", source)


def test_every_place_that_is_filled_is_offered_and_the_reverse():
    offered = set(re.findall(r'{% additions "(\w+)"', "".join(TEMPLATES.values())))
    filled = {place for place, templates in additions._templates.items() if templates}
    assert filled == offered | {"entry"}  # EntryKind.template asks for that one


def test_the_menu_has_every_apps_links_in_order(table):
    assert "Table Cast Scenes Notebook History Rules People Settings" in table.page(table.gm)
    assert "Table Cast Notebook History Rules People" in table.page(table.ann)
    assert "Settings" not in table.page(table.ann)


def test_the_menu_marks_the_section_of_a_subpage(table):
    page = table.get(table.ann, table.url("recap"))
    assert re.search(r'aria-current="page">\s*History', page.text), words(page)
