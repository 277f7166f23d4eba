"""An entry as plain text, for a reader who is not at the table's page."""

from resolution.entries import notes
from rpgtools.campaigns.visible_entries import VisibleEntry


def lines(entry: VisibleEntry) -> list[str]:
    """Who did what and how it stands, then what came of it. See `followers.attach`."""
    said = []
    for part in entry.parts:
        words = ", ".join(filter(None, [part["verdict"], *part["badges"]]))
        if part["title"]:
            said += [part["title"], part["who"], words]
        elif words:
            said.append(f"{part['who']}: {words}" if part["who"] else words)
        said.append(part["text"])
    for follower, note in notes.on(entry):
        # What was voided is left out, and so the void of it has nothing to say.
        if follower.target_id == entry.pk and not follower.voided:
            said.append(str(note))
    return list(filter(None, said))
