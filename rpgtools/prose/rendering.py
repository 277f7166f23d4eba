"""Markdown as HTML. It is drawn when it is read and never stored, so it can differ by reader."""

from collections.abc import Callable
from functools import lru_cache
from html import escape

from rpgtools.prose.links import Link, unlinked
from rpgtools.prose.parsing import parser, room_for, tokens

Finder = Callable[[str], str]  # from a link's key to its address, or "" if the reader knows of none
Embedder = Callable[[str], str | None]  # from the key of an ![[embed]] to HTML, or None for a link
GAP = "\0"  # where a link goes. The parser has replaced any that was typed


def as_html(text: str, find: Finder | None = None, embed: Embedder | None = None) -> str:
    (first, *rest), links = _around_links(text)
    drawn = (_link(link, find, embed) for link in links)
    return first + "".join(link + after for link, after in zip(drawn, rest, strict=True))


def as_typed(text: str) -> str:
    return f'<p class="lines">{escape(text)}</p>' if text else ""


def _link(link: Link, find: Finder | None, embed: Embedder | None) -> str:
    if embed and link.embeds and (html := embed(link.key)) is not None:
        return html
    words, address = escape(link.words, quote=False), find(link.key) if find else ""
    return f'<a href="{escape(address)}" data-opens>{words}</a>' if address else words


@lru_cache(maxsize=200)
def _around_links(text: str) -> tuple[list[str], list[Link]]:
    """What is the same for every reader, and the links that go between its pieces."""
    blocks, links = tokens(text), []
    for block in blocks:
        if block.type in ("heading_open", "heading_close"):
            if block.nesting == 1:
                block.attrs = {"class": "title" if block.tag in ("h1", "h2") else "subtitle"}
            block.tag = "p"  # the page's outline is not the writer's
        elif block.type in ("th_open", "td_open"):
            block.attrs = {}  # its alignment is an inline style, which pages don't allow
        block.info = ""  # a fence's language would become a class
        for token in block.children or ():
            if token.type == "link_open":
                token.attrs |= {"target": "_blank", "rel": "noreferrer"}
            elif token.type == "name_link":
                links.append(token.meta["link"])
                token.type, token.content = "text", GAP
    drawn: str = parser.renderer.render(blocks, parser.options, {})
    if 0 < len(drawn) <= room_for(text):
        return drawn.strip().split(GAP), links
    return [as_typed(unlinked(text))], []
