"""What a system supplies so that its characters can be built, read and kept."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Any

from django import forms

from characters.files.lenient import Lenient
from characters.guides import Guide
from characters.models import Character
from characters.problems import Problem
from rpgtools.campaigns import games, signals
from rpgtools.campaigns.models import Campaign, Seat
from rpgtools.web.merging import MergingForm
from rpgtools.web.pages import Widget


class StepForm(MergingForm):
    """One builder step. It is saved on every change, legal or not, as a draft."""

    def __init__(self, character: Character, data: Mapping[str, Any] | None = None) -> None:
        self.row = self.character = character
        super().__init__(data)

    def press(self, verb: str, argument: str) -> None:
        """Carry out a button `do="verb:argument"`. To refuse, `add_error`."""

    def counter(self) -> str:
        """A line such as "3 points left", which stays in view during the step."""
        return ""


@dataclass(frozen=True)
class Step:
    key: str
    title: str
    help: str
    form: type[StepForm]
    template: str


class NpcForm(forms.Form):
    """What an unplanned NPC needs besides a name. Every field must be optional."""

    ready_made_help = (
        "They take any name and number that you chose above, and keep their own sheet."
    )

    def fill(self, npc: Character) -> None:
        """Give the newly made NPC what was chosen."""

    def adapt(self, ready_made: Mapping[str, Any]) -> Mapping[str, Any]:
        """That sheet file, with what was chosen here. To refuse, `add_error`."""
        return ready_made


class SheetSystem(ABC):
    """Its templates are characters/<key>/card.html, sheet.html and print.html."""

    game: games.Game
    guide = Guide()
    npc_form: type[NpcForm] = NpcForm
    suggested_statuses: Sequence[str] = ()
    # Keys of a sheet file that change often in play, as statuses do. Versions leave them out.
    passing_keys: Sequence[str] = ()
    joins: Sequence[str] = ()  # for select_related, when a cast is loaded
    move_type: type[Lenient] | None = None  # a saved move's choices, as a sheet file has them
    move_roles: Sequence[str] = ()  # the moves that are remembered unasked, such as "attack"

    def set_up(self, campaign: Campaign) -> None:  # noqa: B027
        """Give a new campaign its settings and lists."""

    def begin(self, character: Character) -> None:  # noqa: B027
        """Give a new, blank character its rows."""

    def begin_all(self, new: Sequence[tuple[Character, Mapping[str, Any] | None]]) -> None:
        """`begin` each, and then `from_file` with any keys. Override it to write them in bulk."""
        for character, keys in new:
            self.begin(character)
            if keys is not None:
                self.from_file(character, keys)

    def lines_of(self, character: Character) -> int:
        """A sheet's rows. Override it if a full cast could have more than `limits.CAST_LINES`."""
        return 0

    def lines_in(self, campaign: Campaign) -> int:
        """`lines_of` its whole cast, without loading it."""
        return 0

    def preload(self, characters: Sequence[Character]) -> None:  # noqa: B027
        """Read these sheets into `characters.cache`, in a fixed number of queries."""

    @abstractmethod
    def steps(self, character: Character) -> Sequence[Step]:
        """The steps between the shared first (who they are) and last (review)."""

    @abstractmethod
    def problems(self, character: Character) -> Sequence[Problem]: ...

    @abstractmethod
    def present(self, character: Character, *, with_secrets: bool) -> object:
        """The sheet as templates get it: a plain value that compares equal until it changes.

        `with_secrets` is true for its player and the GM. Anyone else gets nothing marked secret.
        """

    def outward(self, character: Character) -> object:
        """What anyone may see even of a private sheet or an NPC, as a plain value."""
        return None

    @abstractmethod
    def to_file(self, character: Character) -> dict[str, Any]:
        """The system's own keys of a sheet file."""

    @abstractmethod
    def check_file(self, keys: Mapping[str, Any], *, npc: bool) -> Sequence[Problem]:
        """Check those keys under default rules, with no database. ValueError if malformed."""

    @abstractmethod
    def from_file(self, character: Character, keys: Mapping[str, Any]) -> None:
        """Replace the character's rows with these keys, legal or not. ValueError if malformed."""

    def facts(self, keys: Mapping[str, Any]) -> Mapping[str, str]:
        """These keys in words under labels, such as {"Fire": "7"}, for comparing two versions."""
        return {key.replace("_", " ").capitalize(): str(value) for key, value in keys.items()}

    def restored(
        self, character: Character, keys: Mapping[str, Any], saved: datetime
    ) -> dict[str, Any]:
        """Their keys with the build of these earlier ones, and all that play has added since."""
        now = self.to_file(character)
        return {**keys, **{key: now[key] for key in self.passing_keys if key in now}}

    def problems_with(self, character: Character, keys: Mapping[str, Any]) -> Sequence[Problem]:
        """What `problems` would give after `from_file`. Override it if settings bear on that."""
        return self.check_file(keys, npc=character.is_npc)

    def move_renamed(self, character: Character, move: Any, since: datetime | None) -> Any:
        """A move that was saved then, or who knows when, by the names that the sheet has now."""
        return move

    def gains(self, character: Character) -> str:
        """What they have that no new character could, such as experience, in a few words."""
        return ""

    def ready_made(self) -> Sequence[Mapping[str, Any]]:
        """Sheet files to start from: a name, a concept and the system's keys."""
        return ()

    def ready_for(self, campaign: Campaign, file: Mapping[str, Any]) -> Mapping[str, Any]:
        """One of `ready_made`, in the words that this campaign uses."""
        return file

    def surprise(self, character: Character, rng: Random) -> None:
        """Give them a random build that is legal in their campaign. Optional."""
        raise NotImplementedError

    @property
    def has_surprises(self) -> bool:
        return type(self).surprise is not SheetSystem.surprise

    def settings_form(
        self, campaign: Campaign, data: Mapping[str, Any] | None
    ) -> MergingForm | None:
        return None

    def settings_effects(
        self, campaign: Campaign, changes: Mapping[str, Any], cast: Sequence[Character]
    ) -> Sequence[str]:
        """What these unsaved changes would do, in sentences."""
        return ()

    def gm_links(self, campaign: Campaign) -> Sequence[tuple[str, str]]:
        """Labels and addresses of the system's own pages, for the settings and cast pages."""
        return ()

    def tools(self, seat: Seat | None, character: Character) -> Widget | None:
        """What its player or the GM can do to a character in play, shown in its dialog."""
        return None

    def needs_gm(self, seat: Seat, cast: Sequence[Character]) -> Sequence[Widget]:
        """Items for the GM's queue."""
        return ()


_systems: dict[str, SheetSystem] = {}


def register(system: SheetSystem) -> None:
    games.register(system.game)
    _systems[system.game.key] = system
    signals.campaign_created.connect(_set_up)


def get(key: str) -> SheetSystem:
    return _systems[key]


def _set_up(campaign: Campaign, **_: Any) -> None:
    get(campaign.system).set_up(campaign)
