"""What note-taking apps add to Markdown, put as a page reads it. Pure."""

import re

from rpgtools.prose.links import CODE

# Obsidian's and HTML's. One that is never closed hides the rest of the note.
COMMENT = re.compile(
    rf"{CODE}|%%(?P<closed>[\s\S]*?)%%|^%%(?P<open>[\s\S]*)|<!--(?P<html>[\s\S]*?)(?:-->|\Z)",
    re.MULTILINE,
)
BEAR_SETTINGS = re.compile(r'\{".*\}')  # a picture's width, or whether a link has a preview
BOX = re.compile(
    rf"{CODE}|^(?P<quote>[> ]{{0,9}}> ?)\[!(?P<kind>[\w-]{{1,30}})"
    r"(?:\|[^\]\n]{0,60})?\][+-]?(?P<title>.*)"
    r"|^<aside>[ \t]*\n(?P<aside>(?:(?!</?aside>).*\n)*)</aside>[ \t]*$",
    re.MULTILINE,
)


def without_comments(text: str) -> tuple[str, list[str]]:
    """The text that its app shows, and what that hides."""
    hidden = []

    def lifted(found: re.Match[str]) -> str:
        if not found.lastgroup:
            return found[0]
        if (comment := found[found.lastgroup].strip()) and not BEAR_SETTINGS.fullmatch(comment):
            hidden.append(comment)
        return ""

    return COMMENT.sub(lifted, text), hidden


def with_boxes_quoted(text: str) -> str:
    """Obsidian's callouts and Notion's asides become quotations."""

    def quoted(found: re.Match[str]) -> str:
        if found["kind"]:
            title = found["title"].strip().replace("**", "") or found["kind"].capitalize()
            return f"{found['quote']}**{title}**"
        if found["aside"] is not None:
            return "\n".join(f"> {line}".rstrip() for line in found["aside"].strip().split("\n"))
        return found[0]

    return BOX.sub(quoted, text)
