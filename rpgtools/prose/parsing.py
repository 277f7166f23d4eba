"""The one Markdown parser: CommonMark with tables, without raw HTML or images, at a bounded cost.

A text that is beyond the bounds has no tokens, and is shown as it was typed.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rpgtools import limits
from rpgtools.prose.links import BAR, LINK, Link, unlinked, with_bars_escaped

ALLOWED_LINK = re.compile(r"https?://[^/]|mailto:.", re.IGNORECASE)
# The parser's time goes on these. A line break, or a dot that may be in an address, costs most.
MARK = re.compile(r"[!#$%&*+\-:<=>@\[\\\]^_`{|}~]")
COSTLY_MARK = re.compile(r"\n|\.(?=\w)")
TABLE_RULE = re.compile(r"^(?=.*-)[-:|>\t ]+\r?$", re.MULTILINE)  # the line under its heading
COSTLY = 4
MOST_MARKS = 8_000
MOST_CELLS = 3_000  # in all of a text's tables
DEEPEST = 12  # a quotation or an emphasis is one level, and a list two
GROWTH, SLACK = 6, 2_000  # escaping alone can make a text six times as long


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(ALLOWED_LINK.match(url))


parser = _Parser(
    "commonmark",
    {"html": False, "xhtmlOut": False, "breaks": True, "linkify": True, "maxNesting": DEEPEST + 1},
).enable(["linkify", "strikethrough", "table"])


def _name_link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found and not silent:
        token = state.push("name_link", "", 0)
        token.meta["link"] = link = Link.of(found)
        token.content = link.words
    state.pos = found.end() if found else state.pos
    return bool(found)


def _whole_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The parser's own rule drops a row's extra cells, and fills short rows at any cost."""
    if not table(state, start, end, silent=True):
        return False
    if silent:
        return True
    lines = (state.src[state.bMarks[n] : state.eMarks[n]].strip() for n in range(start, end))
    widths = [len(BAR.findall(line[1:-1])) + 1 for line in takewhile(bool, lines)]
    cells = state.env.get("cells", 0) + widths[0] * len(widths)
    if max(widths) > widths[0] or cells > MOST_CELLS:
        return False
    state.env["cells"] = cells
    return table(state, start, end, silent=False)


parser.inline.ruler.before("link", "name_link", _name_link)
parser.block.ruler.at("table", _whole_table, {"alt": ["paragraph", "reference"]})


def marks(text: str) -> int:
    return len(MARK.findall(text)) + COSTLY * len(COSTLY_MARK.findall(text))


def weight(text: str) -> int:
    """What a text costs a page, in characters of plain prose."""
    return len(text) + 10 * min(marks(text), MOST_MARKS)


def room_for(text: str) -> int:
    """How long it may be once it is drawn."""
    return GROWTH * len(text) + SLACK


def tokens(text: str) -> list[Token]:
    if len(text) > limits.PAGE or marks(text) > MOST_MARKS:
        return []
    blocks = parser.parse(with_bars_escaped(text) if TABLE_RULE.search(text) else text)
    every = [*blocks, *(token for block in blocks for token in block.children or ())]
    # Deeper than this the parser drops text, and each use of a reference repeats its address.
    attributes = sum(len(str(value)) for token in every for value in token.attrs.values())
    if attributes > room_for(text) or any(token.level >= DEEPEST for token in every):
        return []
    for block in blocks:
        if block.children:
            block.children = list(_with_plain_links(block.children))
    return blocks


def _with_plain_links(inline: list[Token]) -> Iterator[Token]:
    """A picture becomes a link to it, and a link with no words shows its address."""
    address, said = "", False
    for token in inline:
        if token.type == "image":
            source = str(token.attrs["src"])
            words = Token("text", "", 0, content=unlinked(token.content).strip() or source)
            link = Token("link_open", "a", 1, attrs={"href": source})
            yield from [words] if address else [link, words, Token("link_close", "a", -1)]
            said = True
            continue
        if token.type == "link_open":
            address, said = str(token.attrs["href"]), False
        elif token.type == "link_close":
            if not said:
                yield Token("text", "", 0, content=address)
            address = ""
        said = said or bool(token.content.strip())
        yield token
