"""What a system supplies so that it can be played at the table."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from characters.visibility import Cast
from resolution.contests.choices import SideForm, TermsForm
from resolution.contests.verdict import Preview, Verdict
from resolution.models import Contest
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.models import Campaign, Entry, Seat
from rpgtools.web.pages import Widget

if TYPE_CHECKING:
    from resolution.contests.draft import Draft
    from resolution.demo.scripted import ScriptedCampaign


class PlaySystem(ABC):
    """Its template resolution/<key>/form.html lays out the terms and the sides."""

    key: str
    terms_form: type[TermsForm]
    side_form: type[SideForm]
    # With no dice the GM sees the verdict beforehand, and may overrule it before it is logged.
    diceless: bool = True
    asks_goal: bool = False

    @abstractmethod
    def preview(self, draft: "Draft") -> Preview:
        """What the form shows as it is filled in. For a player, nothing that is secret."""

    @abstractmethod
    def judge(self, draft: "Draft", act: Act) -> Verdict:
        """Settle a complete draft. Dice come from `draft.throw`."""

    def describe(self, draft: "Draft") -> str:
        """What is being asked for or attempted, in words that its players may read."""
        return ""

    def needs_gm(self, draft: "Draft") -> bool:
        """Whether a player's own contest, or their answer to one, must go to the GM."""
        return True

    def opponent_answers(self, draft: "Draft") -> bool:
        """Whether another player's character, challenged by a player, makes their own choices."""
        return False

    def asked_together(self, draft: "Draft") -> bool:
        """Whether the PCs in a GM's request meet in one contest, rather than one each."""
        return False

    def published(self, act: Act, contest: Contest, verdict: Verdict) -> None:  # noqa: B027
        """Follow up a contest that has just been logged as `contest.entry`."""

    def ruled(self, act: Act, contest: Contest) -> None:  # noqa: B027
        """The GM has changed a logged contest's outcomes, which its sides now hold."""

    def voided(self, act: Act, entry: Entry) -> None:  # noqa: B027
        """Withdraw whatever is still pending from this entry."""

    def queue(self, seat: Seat, cast: Cast) -> Sequence[Widget]:
        """What waits for this seat, GM or player, besides the shared kinds of thing."""
        return ()

    def panel(self, seat: Seat, cast: Cast) -> Widget | None:
        """The system's own tools, kept up to date beneath the contest form."""
        return None

    def entry_tools(self, seat: Seat, entry: Entry) -> Widget | None:
        """More that the GM can do with a log entry."""
        return None

    @abstractmethod
    def reference(self, campaign: Campaign | None) -> Widget:
        """The rules, under this campaign's settings or the defaults."""

    @abstractmethod
    def demo(self, script: "ScriptedCampaign") -> None:
        """Play a short evening on the script, with at least one player."""


_systems: dict[str, PlaySystem] = {}


def register(system: PlaySystem) -> None:
    _systems[system.key] = system


def get(key: str) -> PlaySystem:
    return _systems[key]
