"""The YAML between two lines of `---` at the top of a note. Nothing in it is ever constructed."""

import re
from typing import NamedTuple

import yaml

from rpgtools import limits

BLOCK = re.compile(r"---[^\S\n]*\n((?:.*\n)*?)(?:---|\.\.\.)[^\S\n]*(?:\n|\Z)")
HAS_KEY = re.compile(r"""\s*(?:#.*\n\s*)*(?:["']?\w[\w -]*["']?:(?:\s|\Z)|\{|\Z)""")
DEPTH = 4


class Unreadable(Exception):
    """Its text is the cause, which follows "its front matter"."""


class Property(NamedTuple):
    key: str
    values: list[str]  # its text, or those of its list; none if it is anything else
    is_list: bool
    source: str


def split(text: str) -> tuple[str, str]:
    """The YAML, and the rest. Words between two rules are no front matter."""
    found = BLOCK.match(text)
    source = found[1].replace("\u00a0", " ") if found else ""  # as pasting from a web page leaves
    if found and (HAS_KEY.match(source[: limits.FRONT_MATTER]) or "\ngm_only:" in source):
        return source, text[found.end() :]
    return "", text


def read(source: str) -> list[Property]:
    if len(source) > limits.FRONT_MATTER:
        raise Unreadable(f"has over {limits.FRONT_MATTER:,} characters")
    try:
        _check(source)
        root = yaml.compose(source, yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # the last two: a bad \U escape
        mark = getattr(error, "problem_mark", None)
        raise Unreadable(
            "is not valid YAML" + (f" at line {mark.line + 2}" if mark else "")
        ) from None
    if root is None:
        return []
    if not isinstance(root, yaml.MappingNode):
        raise Unreadable("is not a list of keys and values")
    starts = [key.start_mark.index for key, _ in root.value] + [len(source)]
    properties = []
    for (key, value), start, end in zip(root.value, starts, starts[1:], strict=False):
        is_list = isinstance(value, yaml.SequenceNode)
        items = value.value if is_list else [value]
        in_brackets = bool(root.flow_style or (is_list and value.flow_style))
        plain = all(isinstance(item, yaml.ScalarNode) for item in items)
        values = [_text(item, "" if in_brackets else source) for item in items] if plain else []
        name = key.value if isinstance(key, yaml.ScalarNode) else ""
        properties.append(Property(name.lower(), values, is_list, source[start:end].rstrip()))
    return properties


def written(properties: dict[str, object]) -> str:
    text = yaml.safe_dump(
        properties, allow_unicode=True, sort_keys=False, width=limits.FRONT_MATTER
    )
    return f"---\n{text}---\n"


def _check(source: str) -> None:
    depth = 0
    for event in yaml.parse(source, yaml.BaseLoader):
        if isinstance(event, yaml.AliasEvent):
            raise Unreadable("repeats a value with a YAML alias (*)")
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > DEPTH:
            raise Unreadable(f"is nested more than {DEPTH} deep")


def _text(node: yaml.ScalarNode, source: str) -> str:
    """With the rest of its line: `Session #4` and `tags: #inn` are never meant as comments."""
    rest = "" if node.style else source[node.end_mark.index :].partition("\n")[0]
    return f"{node.value}{rest if rest.lstrip().startswith('#') else ''}".strip()
