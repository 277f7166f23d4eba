"""Markdown as HTML. It is drawn when it is read and never stored, so it can differ by reader."""

from functools import lru_cache
from html import escape

from rpgtools.prose.parsing import parser, room_for, tokens


@lru_cache(maxsize=200)
def as_html(text: str) -> str:
    blocks = tokens(text)
    for block in blocks:
        if block.type in ("heading_open", "heading_close"):
            if block.nesting == 1:
                block.attrs = {"class": "title" if block.tag in ("h1", "h2") else "subtitle"}
            block.tag = "p"  # the page's outline is not the writer's
        block.info = ""  # a fence's language would become a class
        for token in block.children or ():
            if token.type == "link_open":
                token.attrs |= {"target": "_blank", "rel": "noreferrer"}
    drawn: str = parser.renderer.render(blocks, parser.options, {})
    return drawn.strip() if 0 < len(drawn) <= room_for(text) else as_typed(text)


def as_typed(text: str) -> str:
    return f'<p class="lines">{escape(text)}</p>' if text else ""
