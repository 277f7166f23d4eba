"""Markdown for other programs, which may allow the raw HTML, images and headings that we don't."""

import re
from collections.abc import Iterable

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from rpgtools.prose.links import BAR, unlinked
from rpgtools.prose.parsing import tokens

# Markup anywhere in a line, what would start a list or underline a heading, and bare addresses.
MARKUP = re.compile(
    r"[\\`*_{}\[\]<>#|~&$@^]|^[-+=:]|(?<=\d)[.)](?=\s|$)|:(?=//)|(?<=www)\.", re.IGNORECASE
)
BREAK = "  \n"


def escaped(text: str) -> str:
    """Text that no Markdown reader takes for markup."""
    lines = filter(None, (line.strip() for line in text.splitlines()))
    return "\n".join(MARKUP.sub(r"\\\g<0>", line) for line in lines)


def as_markdown(text: str) -> str:
    """Written out again, so that it reads elsewhere as it does here."""
    blocks = SyntaxTreeNode(tokens(text)).children
    return _blocks(blocks) if blocks else escaped(unlinked(text)).replace("\n", BREAK)


def quoted(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n"))


def _blocks(nodes: Iterable[SyntaxTreeNode], between: str = "\n\n") -> str:
    return between.join(filter(None, map(_block, nodes)))


def _block(node: SyntaxTreeNode) -> str:
    if node.type == "inline":
        return _inline(node.to_tokens()[0].children or [])
    if node.type in ("fence", "code_block"):
        fence = _ticks(node.content, 3)
        return f"{fence}\n{node.content.rstrip()}\n{fence}"
    if node.type == "hr":
        return "___"
    if node.type in ("bullet_list", "ordered_list"):
        return _blocks(node.children, "\n")
    if node.type == "table":
        rows = [row.children for part in node.children for row in part.children]
        head, *body = ([BAR.sub(r"\\|", _block(cell)) for cell in row] for row in rows)
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["-"] * len(head), *body))
    inner = _blocks(node.children)
    if node.type == "list_item":
        marker = f"{node.info}{node.markup} "
        return marker + inner.replace("\n", "\n" + " " * len(marker))
    if node.type == "heading":
        return inner and f"**{inner}**"
    return quoted(inner) if node.type == "blockquote" else inner


def _inline(inline: list[Token]) -> str:
    written, address = [], ""
    for token in inline:
        if token.type in ("text", "name_link"):
            # An exclamation mark would make a picture of a link that follows it.
            words = MARKUP.sub(r"\\\g<0>", token.content.replace("\n", " "))
            written.append(re.sub("!$", r"\\!", words))
        elif token.type == "code_inline":
            ticks = _ticks(token.content, 1)
            written.append(f"{ticks} {token.content} {ticks}")
        elif token.type == "link_open":
            address = str(token.attrs["href"])
            written.append("[")
        elif token.type == "link_close":
            written.append(f"](<{address}>)")
        else:
            written.append(BREAK if token.type.endswith("break") else token.markup)
    return "".join(written).strip()


def _ticks(code: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", code))])
