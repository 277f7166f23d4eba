"""The `SheetSystem` of Arabian Knights."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from random import Random
from typing import Any

from django.urls import reverse

from characters.arabian import campaign_rules, display, store
from characters.arabian.campaign_rules import lists_of
from characters.arabian.example_moves import MOVES
from characters.arabian.forms import settings, steps
from characters.arabian.forms.gear import GearStep
from characters.arabian.forms.npcs import PoolsStep, QuickForm
from characters.arabian.guide import GUIDE
from characters.arabian.models import SheetRow
from characters.arabian.rules import build, facts, files, relisting, restoring
from characters.arabian.rules.examples import EXAMPLES
from characters.arabian.rules.ledger import with_marks_of
from characters.arabian.rules.moves import ATTACK, DEFENCE, Move
from characters.arabian.rules.sheet import Sheet
from characters.arabian.surprise import surprise
from characters.models import Character
from characters.problems import Problem, breaches
from characters.systems import SheetSystem, Step, StepForm
from rpgtools.campaigns.games import Game
from rpgtools.campaigns.models import Campaign, Seat
from rpgtools.text import listed
from rpgtools.web.merging import MergingForm
from rpgtools.web.pages import Widget


def _step(key: str, form: type[StepForm], help_text: str) -> Step:
    return Step(key, key.capitalize(), help_text, form, f"characters/arabian/steps/{key}.html")


STEPS = (
    _step(
        "functions",
        steps.FunctionsStep,
        "Every roll starts from one of six Functions. Share out one array among them, and weigh "
        "it well: each can later rise only twice.",
    ),
    _step(
        "specializations",
        steps.SpecializationsStep,
        "Take as many for each Function as its rank. Each adds a die when it applies.",
    ),
    _step(
        "vocation",
        steps.VocationStep,
        "Your calling brings a perk, equipment points, and Specializations that work with any "
        "Function.",
    ),
    _step(
        "advantages",
        steps.AdvantagesStep,
        "Write your own: one Passive (born with) and one Active (takes effort). One is Major "
        "(often useful) and the other Minor.",
    ),
    _step(
        "gear",
        GearStep,
        "Each rank of a property costs one equipment point and adds a die when it applies. "
        "Points may be left over.",
    ),
)
POOLS = _step("pools", PoolsStep, "A quick NPC rolls one of two pools, less any conditions.")


class ArabianSheets(SheetSystem):
    game = Game(
        "arabian",
        "Arabian Knights",
        "Swashbuckling in a desert city: gather a handful of dice from skills and gear, and hope "
        "that the sixes keep coming.",
        "“Adventures in the City of Al-Haran”, from The Hopeless Gamer and the RPGnet wiki (2011).",
        open_sheets=True,
        tools=(("Odds", "arabian:odds"),),
    )
    guide = GUIDE
    npc_form = QuickForm
    passing_keys = ("conditions",)
    move_type, move_roles = Move, (ATTACK, DEFENCE)

    def set_up(self, campaign: Campaign) -> None:
        campaign_rules.set_up(campaign)

    def begin(self, character: Character) -> None:
        SheetRow.objects.create(character=character)

    def begin_all(self, new: Sequence[tuple[Character, Mapping[str, Any] | None]]) -> None:
        store.add_all([(c, _read_for(c, keys, Sheet()) if keys else Sheet()) for c, keys in new])

    def lines_of(self, character: Character) -> int:
        return store.lines_of(store.sheet_of(character))

    def lines_in(self, campaign: Campaign) -> int:
        return store.lines_in(campaign)

    def preload(self, characters: Sequence[Character]) -> None:
        store.sheets_of(characters)

    def steps(self, character: Character) -> Sequence[Step]:
        return (POOLS,) if store.sheet_of(character).pools else STEPS

    def problems(self, character: Character) -> Sequence[Problem]:
        found = build.problems(store.sheet_of(character), lists_of(character.campaign))
        return breaches(found) if character.is_npc else found  # a GM needs nobody's approval

    def present(self, character: Character, *, with_secrets: bool) -> object:
        return display.present(character, with_secrets=with_secrets)

    def outward(self, character: Character) -> object:
        return display.condition_badges(character)

    def to_file(self, character: Character) -> dict[str, Any]:
        return files.write(store.sheet_of(character))

    def check_file(self, keys: Mapping[str, Any], *, npc: bool) -> Sequence[Problem]:
        sheet = files.read(keys)
        if sheet.pools and not npc:
            message = 'Only an NPC can have two pools in place of a sheet; add "npc": true.'
            return [Problem("functions", message)]
        return build.problems(sheet)

    def from_file(self, character: Character, keys: Mapping[str, Any]) -> None:
        store.save(character, _read_for(character, keys, store.sheet_of(character)))

    def facts(self, keys: Mapping[str, Any]) -> Mapping[str, str]:
        return facts.facts(files.read(keys))

    def restored(
        self, character: Character, keys: Mapping[str, Any], saved: datetime
    ) -> dict[str, Any]:
        renames = lists_of(character.campaign).renames_since(saved)
        earlier = relisting.following(files.read(keys), renames)
        return files.write(restoring.restored(store.sheet_of(character), earlier))

    def problems_with(self, character: Character, keys: Mapping[str, Any]) -> Sequence[Problem]:
        sheet = _read_for(character, keys, store.sheet_of(character))
        return build.problems(sheet, lists_of(character.campaign))

    def move_renamed(self, character: Character, move: Move, since: datetime | None) -> Move:
        lists = lists_of(character.campaign)
        if not (renames := lists.renames_since(since) if since else lists.renames):
            return move
        sheet = store.sheet_of(character)
        names = (
            name
            if since is None and sheet.specialization(name)
            else relisting.name_now(sheet, name, renames)
            for name in move.specializations
        )
        return move.model_copy(update={"specializations": tuple(names)})

    def gains(self, character: Character) -> str:
        sheet = store.sheet_of(character)
        earned = sum(line.amount for line in sheet.ledger if not (line.purchase or line.undone))
        gifts = [f"{item.name} (a gift)" for item in sheet.gear if item.given]
        return listed([f"{earned} experience", *gifts] if sheet.ledger else gifts)

    def ready_made(self) -> Sequence[Mapping[str, Any]]:
        return [
            {
                "name": each.name,
                "concept": each.concept,
                **files.write(each.sheet),
                "moves": MOVES[each.name],
            }
            for each in EXAMPLES
        ]

    def ready_for(self, campaign: Campaign, file: Mapping[str, Any]) -> Mapping[str, Any]:
        example = next(each for each in EXAMPLES if each.name == file["name"])
        sheet = relisting.following(example.sheet, lists_of(campaign).renames)
        return {**file, **files.write(sheet)}

    def surprise(self, character: Character, rng: Random) -> None:
        lists = lists_of(character.campaign)
        store.save(character, surprise(store.sheet_of(character), lists, rng))

    def settings_form(self, campaign: Campaign, data: Mapping[str, Any] | None) -> MergingForm:
        return settings.SettingsForm(data, row=campaign.arabian)

    def settings_effects(
        self, campaign: Campaign, changes: Mapping[str, Any], cast: Sequence[Character]
    ) -> Sequence[str]:
        return (
            settings.tier_effects(campaign, int(changes["tier"]), cast) if "tier" in changes else ()
        )

    def gm_links(self, campaign: Campaign) -> Sequence[tuple[str, str]]:
        return [
            ("Award experience", reverse("arabian:award", args=[campaign.uid])),
            ("House lists", reverse("arabian:lists", args=[campaign.uid])),
        ]

    def tools(self, seat: Seat | None, character: Character) -> Widget:
        return Widget("characters/arabian/tools.html")

    def needs_gm(self, seat: Seat, cast: Sequence[Character]) -> Sequence[Widget]:
        lists = lists_of(seat.campaign)
        return [
            Widget(
                "characters/arabian/invention.html",
                {"uid": character.uid, "name": str(character), "invented": each},
            )
            for character in cast
            if not character.is_npc
            for each in store.sheet_of(character).specializations
            if build.awaits_approval(each, lists)
        ]


def _read_for(character: Character, keys: Mapping[str, Any], old: Sheet) -> Sheet:
    """The sheet that these keys give this character, who keeps what the GM has allowed them."""
    lists = lists_of(character.campaign)
    new = files.read(keys, lists)
    if old == Sheet():  # an upload or a copy, where a restore has followed its renames already
        new = relisting.from_elsewhere(new, lists)
    kept = old.kept_vocation if old.vocation == new.vocation else None
    pools = new.pools if character.is_npc else None
    return replace(with_marks_of(old, new), kept_vocation=kept, pools=pools)
