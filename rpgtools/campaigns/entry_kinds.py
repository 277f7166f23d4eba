"""The kinds of log entry. Each app registers its own."""

from dataclasses import dataclass

from rpgtools.web import additions


@dataclass(frozen=True)
class EntryKind:
    """How one kind of entry is presented. The key is stored, so it never changes."""

    key: str
    label: str
    look: str = "aside"  # card, speech, aside or heading
    voidable: bool = False
    # It changes the entry that it follows, so open pages redraw that one.
    amends: bool = False
    own_audience: bool = False  # revealing the entry that it follows from leaves it as it is
    widens: bool = False  # earlier entries of its scene have new readers, so open logs start afresh
    in_recap: bool = True
    system: str = ""  # if only one system has it
    own_template: str = ""

    @property
    def template(self) -> str:
        """`own_template`, or else the default that `resolution` registers."""
        return self.own_template or additions.templates_for("entry")[0]


kinds: dict[str, EntryKind] = {}


def register(kind: EntryKind) -> EntryKind:
    """Call it in a module that its app's `ready` imports, since commands load no views."""
    kinds[kind.key] = kind
    return kind
