"""The kinds of log entry. Each app registers its own."""

from dataclasses import dataclass

from rpgtools.web import additions


@dataclass(frozen=True)
class EntryKind:
    """How one kind of entry is presented. The key is stored, so it never changes."""

    key: str
    label: str
    look: str = "aside"  # card, speech, aside, marker or heading
    voidable: bool = False
    # It is drawn on the entry that it follows, for those who may read both: see `followers`.
    sits_on_target: bool = False
    announced: bool = True  # if not, the entry that it sits on is all that tells of it
    # It changes the entry that it follows, or others that follow it, so open pages redraw them.
    amends: bool = False
    recasts: bool = False  # its character may have a new player, who reads their rolls as "You"
    silent: bool = False  # it is never unread, and only History lists it
    routine: bool = False  # it keeps score, as the cards do, so it is never unread
    urgent: bool = False  # although an aside, a phone holds it up over its other tabs
    own_audience: bool = False  # revealing the entry that it follows from leaves it as it is
    widens: bool = False  # earlier entries of its scene have new readers, so open logs start afresh
    links: bool = False  # it leads to something that only some of its readers may know
    in_recap: bool = True
    system: str = ""  # if only one system has it
    own_template: str = ""

    @property
    def template(self) -> str:
        """`own_template`, or else the default that `resolution` registers."""
        return self.own_template or default_template()


def default_template() -> str:
    return additions.templates_for("entry")[0]


kinds: dict[str, EntryKind] = {}


def silent_kinds() -> list[str]:
    return [key for key, kind in kinds.items() if kind.silent]


def register(kind: EntryKind) -> EntryKind:
    """Call it in a module that its app's `ready` imports, since commands load no views."""
    kinds[kind.key] = kind
    return kind
