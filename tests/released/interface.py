"""Lists what the checkout in the current folder offers to other people's code and scripts.

`python interface.py FOLDER` writes one text file for each list. It imports nothing from the tests,
so that it can be run on the source of an earlier release.
"""

import ast
import enum
import inspect
import os
import sys
from importlib import import_module
from pathlib import Path

import django
from django.apps import apps
from django.urls import URLResolver, get_resolver

PACKAGES = ("rpgtools", "characters", "resolution")


def rules():
    """Lines such as `characters.pickfive.rules:holding(label)`. A default is shown as `...`."""
    for pattern in ("*/*/rules.py", "*/*/rules/*.py"):
        for path in Path().glob(pattern):
            if path.parts[0] in PACKAGES:
                dotted = ".".join(path.with_suffix("").parts)
                module = import_module(dotted.removesuffix(".__init__"))
                yield module.__name__
                for name in getattr(module, "__all__", None) or _defined_in(path):
                    if not name.startswith("_"):
                        yield from _described(f"{module.__name__}:{name}", getattr(module, name))


def _defined_in(path):
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def _described(name, value):
    yield name + _parameters(value)
    if inspect.isclass(value) and value.__module__.startswith(PACKAGES):
        fields = {*inspect.get_annotations(value), "model_config"}  # the constructor has these
        for member in {*vars(value), *getattr(value, "__members__", ())} - fields:
            if not member.startswith("_"):
                yield f"{name}.{member}{_parameters(getattr(value, member))}"


def _parameters(value):
    called = inspect.isfunction(value) or inspect.ismethod(value) or inspect.isclass(value)
    if not called or isinstance(value, enum.EnumType):
        return ""
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:  # an exception that takes whatever Python's own take
        return ""
    bare = [
        inspect.Parameter(p.name, p.kind, default=p.empty if p.default is p.empty else ...)
        for p in parameters
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def addresses(resolver=None, prefix="/"):
    for pattern in (resolver or get_resolver()).url_patterns:
        route = prefix + str(pattern.pattern)
        yield from addresses(pattern, route) if isinstance(pattern, URLResolver) else [route]


def models():
    """Each app's label, and `label.Model` for its models."""
    for app in apps.get_app_configs():
        if app.name.startswith(PACKAGES):
            yield app.label
            yield from (model._meta.label for model in app.get_models())


if __name__ == "__main__":
    sys.path[0] = str(Path.cwd())
    os.environ["DJANGO_SETTINGS_MODULE"] = "rpgtools.settings"
    django.setup()
    for listing in (rules, addresses, models):
        lines = "".join(f"{line}\n" for line in sorted(set(listing())))
        (Path(sys.argv[1]) / f"{listing.__name__}.txt").write_text(lines, encoding="utf-8")
