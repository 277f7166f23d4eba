"""What a system supplies so that it can be played at the table."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic

from characters.models import Character
from characters.visibility import Cast
from resolution.cards import CardFacts
from resolution.contests.moves import MoveRules
from resolution.contests.snapshots import FormData
from resolution.contests.spec import ChoicesT, Contestant, ContestSpec, TermsT
from resolution.contests.system_forms import SideForm, TermsForm
from resolution.contests.verdict import NextStep, Preview, Verdict
from resolution.history.stored_log import StoredLog
from resolution.models import Contest
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.models import Campaign, Entry, Seat
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.web.pages import Widget


@dataclass(frozen=True)
class Ask:
    """Something that a seat is asked to act on."""

    key: str  # which tells it from the next
    side_scene_id: int | None = None


class PlaySystem(ABC, Generic[TermsT, ChoicesT]):
    """Its template resolution/<key>/form.html lays out the choices that are always in view."""

    key: str
    terms_type: type[TermsT]
    choices_type: type[ChoicesT]
    terms_form: type[TermsForm[TermsT]]
    side_form: type[SideForm[TermsT, ChoicesT]]
    more_template: str = ""  # the choices that go under "More"
    moves: MoveRules | None = None  # if a player has choices that are worth saving
    asks_goal: bool = False
    opponent_answers: bool = False  # a PC whom another player challenges makes their own choices

    @abstractmethod
    def preview(self, spec: ContestSpec[TermsT, ChoicesT], step: NextStep) -> Preview:
        """What the form shows as it is filled in. For a player, nothing that is secret."""

    @abstractmethod
    def judge(self, act: Act, spec: ContestSpec[TermsT, ChoicesT]) -> Verdict:
        """Settle a contest whose preview finds nothing missing. Dice come from `throw_for`."""

    @abstractmethod
    def working(self, spec: ContestSpec[TermsT, ChoicesT], side: Contestant[ChoicesT]) -> str:
        """What one side's choices come to. The GM is told if it changes while a contest waits."""

    def describe(self, spec: ContestSpec[TermsT, ChoicesT]) -> str:
        """What is being asked for or attempted, in words that its players may read."""
        return ""

    def is_opposed(self, spec: ContestSpec[TermsT, ChoicesT]) -> bool:
        """Whether its contestants are against each other, rather than all against one task."""
        return len(spec.teams) > 1

    def completed(self, spec: ContestSpec[TermsT, ChoicesT]) -> ContestSpec[TermsT, ChoicesT]:
        """A contest that is being sent, with choices for any side that nobody has chosen for."""
        return spec

    def separately(
        self, spec: ContestSpec[TermsT, ChoicesT]
    ) -> Sequence[ContestSpec[TermsT, ChoicesT]]:
        """The contests that it is logged as. Only the first keeps its `waiting`."""
        return [spec]

    def sent(self, act: Act, spec: ContestSpec[TermsT, ChoicesT]) -> None:
        """This seat has just made its choices. Keep any that are worth having again."""

    def needs_gm(self, spec: ContestSpec[TermsT, ChoicesT]) -> bool:
        """Whether a player's own contest, or their answer to one, must go to the GM."""
        return True

    def asked_together(self, spec: ContestSpec[TermsT, ChoicesT]) -> bool:
        """Whether the PCs in a GM's request meet in one contest, rather than one each."""
        return False

    def why_pointless(self, terms: TermsT, characters: Iterable[Character]) -> str:
        """If a waiting contest is about something that is no longer so, say that to its players."""
        return ""

    def renamed(self, character: Character, choices: ChoicesT, since: datetime) -> ChoicesT:
        """Choices that were stored at that time, by the names that the sheet has for them now."""
        return choices

    def to_repeat(self, spec: ContestSpec[TermsT, ChoicesT]) -> ContestSpec[TermsT, ChoicesT]:
        """The same contest for another go, less whatever counts only once."""
        return spec

    def next_attempt(self, spec: ContestSpec[TermsT, ChoicesT]) -> ContestSpec[TermsT, ChoicesT]:
        """What a player's form shows once they have sent this."""
        return self.to_repeat(spec)

    def without_real_dice(
        self, spec: ContestSpec[TermsT, ChoicesT]
    ) -> ContestSpec[TermsT, ChoicesT]:
        """The same contest, less any faces that were typed in for it."""
        return spec

    def old_terms(self, data: FormData, campaign: Campaign) -> object:
        """Terms as release 0.1.0 kept them, by field. A system that is newer has none."""
        return {}

    def old_choices(self, data: FormData) -> object:
        return {}

    def published(self, act: Act, contest: Contest, verdict: Verdict) -> None:
        """Follow up a contest that has just been logged as `contest.entry`."""

    def consequences(self, contest: Contest, outcomes: Sequence[str] | None) -> Iterable[str]:
        """What `ruled` would do to sheets if its sides had these outcomes, or with none, `voided`.

        The GM reads these sentences before deciding.
        """
        return ()

    def ruled(self, act: Act, contest: Contest) -> None:
        """The GM has changed a logged contest's outcomes, which its sides now hold."""

    def voided(self, act: Act, entry: Entry) -> None:
        """Withdraw whatever is still pending from this entry."""

    def retold(self, entries: list[VisibleEntry]) -> list[VisibleEntry]:
        """These entries for a recap, less any of the system's words that time has overtaken."""
        return entries

    def upgrade_log(self, log: StoredLog) -> None:
        """Mark a log that release 0.1.0 wrote as this one would have. A newer system has none."""

    def in_rounds(self, seat: Seat) -> bool:
        """If so, the GM's cards gather several attackers."""
        return False

    def card_facts(self, seat: Seat, cast: Cast) -> Mapping[str, CardFacts]:
        """For the cards of those in the scene, by the ids that this seat knows them by."""
        return {}

    def scene_tools(self, seat: Seat, cast: Cast) -> Widget | None:
        """What goes beside the scene's title."""
        return None

    def queue(self, seat: Seat, cast: Cast) -> Sequence[Widget]:
        """What waits for this seat, GM or player, besides the shared kinds of thing."""
        return ()

    def asks(self, seat: Seat) -> Sequence[Ask]:
        """Those of `queue` that hold up play. The home page lists them, and a new one chimes."""
        return ()

    def panel(self, seat: Seat, cast: Cast) -> Widget | None:
        """The system's own tools, beneath the GM's cards or a player's sheet."""
        return None

    def rerun(self, seat: Seat) -> Widget | None:
        """Ways to go on from the latest contest, shown to the GM while nobody is chosen."""
        return None

    def character_tools(self, seat: Seat, character: Character) -> Widget | None:
        """More for the dialog of a character whom this seat controls."""
        return None

    def entry_tools(self, seat: Seat, entry: Entry) -> Widget | None:
        """More that the GM can do with a log entry."""
        return None

    @abstractmethod
    def reference(self, campaign: Campaign | None) -> Widget:
        """The rules, under this campaign's settings or the defaults."""


_systems: dict[str, PlaySystem[Any, Any]] = {}


def register(system: PlaySystem[Any, Any]) -> None:
    _systems[system.key] = system


def get(key: str) -> PlaySystem[Any, Any]:
    return _systems[key]
