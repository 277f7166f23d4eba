from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from random import Random
from typing import Any

from characters.models import Character
from characters.notamber import files, forms, rules, store
from characters.notamber.examples import EXAMPLES
from characters.notamber.guide import GUIDE
from characters.notamber.models import Settings
from characters.notamber.moves import Move
from characters.notamber.rules import Options, Sheet
from characters.notamber.steps import NPC_STEPS, PC_STEPS
from characters.notamber.surprise import surprise
from characters.problems import Problem
from characters.systems import SheetSystem, Step
from rpgtools.campaigns.games import Game
from rpgtools.campaigns.models import Campaign


class NotAmberSheets(SheetSystem):
    game = Game(
        "notamber",
        "NotAmber",
        feel="Four stats and three descriptors say who wins. Dice come afterwards, "
        "to see what the success stirs up.",
        credit="A work in progress by the author of The Walking Mind blog (September 2022).",
        open_sheets=False,
    )
    guide = GUIDE
    npc_form = forms.QuickForm
    move_type = Move
    suggested_statuses = ["hurt", "badly hurt", "exhausted", "hunted"]

    def set_up(self, campaign: Campaign) -> None:
        Settings.objects.create(campaign=campaign)

    def begin(self, character: Character) -> None:
        store.save(character, _blank(character))

    def begin_all(self, new: Sequence[tuple[Character, Mapping[str, Any] | None]]) -> None:
        store.add_all(
            [(c, _blank(c) if keys is None else _read(keys, npc=c.is_npc)) for c, keys in new]
        )

    def preload(self, characters: Sequence[Character]) -> None:
        store.sheets_of(characters)

    def steps(self, character: Character) -> Sequence[Step]:
        return NPC_STEPS if character.is_npc else PC_STEPS

    def problems(self, character: Character) -> Sequence[Problem]:
        return rules.problems(store.sheet_of(character), store.options(character.campaign))

    def present(self, character: Character, *, with_secrets: bool) -> Sheet:
        return store.sheet_of(character)

    def to_file(self, character: Character) -> dict[str, Any]:
        return files.write(store.sheet_of(character))

    def check_file(self, keys: Mapping[str, Any], *, npc: bool) -> Sequence[Problem]:
        return rules.problems(_read(keys, npc=npc), Options())

    def from_file(self, character: Character, keys: Mapping[str, Any]) -> None:
        store.save(character, _read(keys, npc=character.is_npc))

    def facts(self, keys: Mapping[str, Any]) -> Mapping[str, str]:
        sheet = files.read(keys)
        return {
            "Tier": "" if sheet.tier is None else str(sheet.tier),
            **{stat.label: str(score) for stat, score in sheet.scores},
            **{f"Descriptor {n}": text for n, text in enumerate(sheet.descriptors, 1)},
            "Descriptors that count": "unwritten ones too" if sheet.partly_written else "",
            "Bad stuff": sheet.bad_stuff,
            "Powers": ", ".join(sheet.powers),
        }

    def problems_with(self, character: Character, keys: Mapping[str, Any]) -> Sequence[Problem]:
        return rules.problems(_read(keys, npc=character.is_npc), store.options(character.campaign))

    def ready_made(self) -> Sequence[Mapping[str, Any]]:
        return EXAMPLES

    def surprise(self, character: Character, rng: Random) -> None:
        options = store.options(character.campaign)
        store.save(character, surprise(store.sheet_of(character), options, rng))

    def settings_form(
        self, campaign: Campaign, data: Mapping[str, Any] | None
    ) -> forms.SettingsForm:
        return forms.SettingsForm(data, row=campaign.notamber_settings)

    def settings_effects(
        self, campaign: Campaign, changes: Mapping[str, Any], cast: Sequence[Character]
    ) -> Sequence[str]:
        proposed = copy(campaign.notamber_settings)
        for name, value in changes.items():
            setattr(proposed, name, value)
        effects = []
        for character in cast:
            sheet = store.sheet_of(character)
            before = rules.problems(sheet, store.options(campaign))
            if new := [p for p in rules.problems(sheet, proposed.options) if p not in before]:
                effects.append(f"{character} will be flagged. {new[0].message}")
        return effects


def _blank(character: Character) -> Sheet:
    return Sheet(tier=rules.USUAL_TIER if character.is_npc else None)


def _read(keys: Mapping[str, Any], *, npc: bool) -> Sheet:
    sheet = files.read(keys)
    if npc and sheet.tier is None:
        # At this tier, an NPC's descriptors are worth what a PC's are.
        return replace(sheet, tier=rules.FIRST_DESCRIPTOR)
    if not npc and sheet.tier is not None:
        raise ValueError('tier: only NPCs have one. Remove it, or mark the sheet "npc": true.')
    return sheet if npc else replace(sheet, partly_written=False)
