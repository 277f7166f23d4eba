"""The names, calls and addresses that a release offered are still there. Adding more is fine."""

import ast
import inspect
import pkgutil
import re
import subprocess
import sys

import pytest
from django.apps import apps
from django.urls import is_valid_path

from tests.released.freeze import HERE
from tests.server import ROOT, environment

ENTRY_POINTS = """
import inspect
from django.conf import settings
from rpgtools.asgi import application
print(settings.SETTINGS_MODULE, inspect.iscoroutinefunction(application.__call__))
"""


def kept(name):
    """The lines of this list, from every release."""
    files = HERE.glob(f"*/{name}.txt")
    lines = sorted({line for file in files for line in file.read_text("utf-8").splitlines()})
    assert lines
    return lines


def calls(parameters):
    """The longest and shortest calls that these allowed, by position and by keyword.

    Each argument's value is the name of the parameter that it is meant for.
    """
    old = ast.parse(f"def old{parameters}: ...").body[0].args
    positional = [each.arg for each in old.posonlyargs + old.args]
    keywords = [each.arg for each in old.kwonlyargs]
    optional = set(positional[len(positional) - len(old.defaults) :])
    optional |= {name for name, default in zip(keywords, old.kw_defaults, strict=True) if default}
    for left_out in (set(), optional):
        for by_position in (len(old.posonlyargs), len(positional)):
            first = [name for name in positional[:by_position] if name not in left_out]
            rest = [name for name in positional[by_position:] + keywords if name not in left_out]
            yield first, {name: name for name in rest}
    if old.vararg:
        yield [*positional, "*"], {name: name for name in keywords}


def refusal(function, parameters):
    """Why the function no longer takes a call that these parameters took, or nothing."""
    signature = inspect.signature(function)
    for arguments, keywords in calls(parameters):
        try:
            bound = signature.bind(*arguments, **keywords).arguments
        except TypeError as error:
            return str(error)
        for name, meant_for in bound.items():
            if isinstance(meant_for, str) and meant_for != name:
                return f"{name} takes the place of {meant_for}"
    return ""


def test_every_public_name_of_the_rules_imports_and_takes_the_same_calls():
    broken = {}
    for line in kept("rules"):
        name, parameters = re.fullmatch(r"([^(]+)(.*)", line).groups()
        try:
            value = pkgutil.resolve_name(name if ":" in name else f"{name}:")
        except (ImportError, AttributeError) as error:
            broken[line] = str(error)
        else:
            if parameters and (why := refusal(value, parameters)):
                broken[line] = why
    assert broken == {}


@pytest.mark.parametrize(
    ("now", "is_compatible"),
    [
        (lambda pool, target=2, *, explode=True: None, True),
        (lambda pool, target=2, sides=6, *, explode=True, floor=1: None, True),
        (lambda pool, target, *, explode=True: None, False),
        (lambda dice, target=2, *, explode=True: None, False),
        (lambda pool, sides=6, target=2, *, explode=True: None, False),
        (lambda pool, *, target=2, explode=True: None, False),
        (lambda pool, target=2: None, False),
        (lambda pool, target=2, *, explode=True, floor: None, False),
    ],
)
def test_a_changed_signature_is_told_from_an_extended_one(now, is_compatible):
    assert (refusal(now, "(pool, target=..., *, explode=...)") == "") == is_compatible


def test_every_url_pattern_still_resolves():
    paths = [re.sub(r"<[\w:]+>", "a" * 16, route) for route in kept("addresses")]
    assert [path for path in paths if not is_valid_path(path)] == []


def test_app_labels_and_model_names_stay():
    labels = {app.label for app in apps.get_app_configs()}
    models = {model._meta.label for model in apps.get_models()}
    assert set(kept("models")) - labels - models == set()


def test_any_asgi_server_can_load_the_site_with_its_own_settings(tmp_path):
    env = environment(tmp_path)
    del env["DJANGO_SETTINGS_MODULE"]
    command = [sys.executable, "-c", ENTRY_POINTS]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.stdout == "rpgtools.settings True\n", done.stderr
