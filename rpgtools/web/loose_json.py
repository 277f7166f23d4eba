"""Takes out what an editor or a chat window adds to JSON. Pure.

Whatever goes is replaced by spaces, so that a refusal still names the file's own line and column.
What a pattern scans in vain, the next one takes whole, so the work is linear in the text.
"""

import re

STRING = r'"(?:[^"\\\n]|\\.)*+"'
ODD_SPACE = r"\u00a0\u00ad\u1680\u2000-\u200f\u2028-\u202f\u205f\u2060\u3000\ufeff"
CURLY = "“”„"

# No line of JSON starts with ">", since its text can't hold a line break.
QUOTING = re.compile(rf"^[ \t{ODD_SPACE}]*+>[> \t{ODD_SPACE}]*+", re.MULTILINE)
# Within curly quotes, only “a pair” is surely text. Any other quote must end a key or a value.
CURLY_STRING = (
    rf'["{CURLY}](?P<text>(?:[^"{CURLY}\\\n]|\\.|“(?![\s,:\]}}])[^"{CURLY}\\\n]*+”)*+)'
    rf'(?:(?P<curly>["{CURLY}])(?=[ \t{ODD_SPACE}]*+(?:[:,\]}}/#\r\n]|\Z))|.*)'
)
OPENING_FENCE = re.compile(r"[^{]*?(?:`{3,}|~{3,})[A-Za-z0-9]*|\s*`{1,2}")
NOISE = re.compile(
    rf"(?:{STRING}|[^\"{CURLY}/#`~{ODD_SPACE}]++)++|{CURLY_STRING}"
    rf"|(?P<noise>(?://|#).*|/\*(?s:.*?)(?:\*/|\Z)|[{ODD_SPACE}]+)"
    r"|(?P<fence>(?:`+|~{3,})(?s:.*))"
)
ESCAPE = re.compile(r"\\.")
LAST_COMMA = re.compile(rf'(?:{STRING}?|[^",]++|,(?!\s*+[\]}}]))++|(?P<noise>,)')


def tightened(text: str) -> str:
    """Without comments, trailing commas, odd spaces and quotes, or a fence and the chat around."""
    text = QUOTING.sub(lambda found: _blank(found[0]), text)
    fence = OPENING_FENCE.match(text)
    if fence:
        text = _blank(fence[0]) + text[fence.end() :]

    def kept(found: re.Match[str]) -> str:
        if found.lastgroup == "curly":
            return '"' + ESCAPE.sub(_straightened, found["text"]) + '"'
        # What follows the fence may be a second sheet, which must not be dropped without a word.
        closes = fence and found.lastgroup == "fence" and "{" not in found[0]
        return _blank(found[0]) if closes or found.lastgroup == "noise" else found[0]

    return LAST_COMMA.sub(kept, NOISE.sub(kept, text))


def _straightened(escape: re.Match[str]) -> str:
    return r"\"" if escape[0][1] in CURLY else escape[0]


def _blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))
