from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from django.urls import reverse

from characters.models import Character
from characters.pickfive import forms, rules, steps, store
from characters.pickfive.guide import GUIDE
from characters.pickfive.models import Options, Stature
from characters.pickfive.rules import files
from characters.pickfive.surprise import surprise
from characters.problems import Problem
from characters.systems import SheetSystem, Step
from rpgtools.campaigns.games import Game
from rpgtools.campaigns.models import Campaign


class PickFiveSheets(SheetSystem):
    game = Game(
        "pickfive",
        "Pick Five",
        feel="No dice and no points. List the five things you are famous for, keep the list "
        "secret, and choose your ground.",
        credit="By Franklin W. Cain (2002), for Phage Press’s Amber Diceless RPG.",
        open_sheets=False,
        has_dice=False,
    )
    guide = GUIDE
    npc_form = forms.QuickForm
    suggested_statuses = ("winded", "wounded", "badly wounded")

    def set_up(self, campaign: Campaign) -> None:
        Options.objects.create(campaign=campaign)

    def begin(self, character: Character) -> None:
        Stature.objects.create(character=character)

    def begin_all(self, new: Sequence[tuple[Character, Mapping[str, Any] | None]]) -> None:
        store.add_all([(character, files.read(keys or {})) for character, keys in new])

    def preload(self, characters: Sequence[Character]) -> None:
        store.sheets_of(characters)

    def steps(self, character: Character) -> Sequence[Step]:
        return steps.STEPS

    def problems(self, character: Character) -> Sequence[Problem]:
        return rules.problems(store.sheet_of(character), npc=character.is_npc)

    def present(self, character: Character, *, with_secrets: bool) -> rules.Sheet:
        sheet = store.sheet_of(character)
        if with_secrets:
            return sheet
        return replace(sheet, possessions=tuple(p for p in sheet.possessions if not p.secret))

    def to_file(self, character: Character) -> dict[str, Any]:
        return files.write(store.sheet_of(character))

    def check_file(self, keys: Mapping[str, Any], *, npc: bool) -> Sequence[Problem]:
        return rules.problems(files.read(keys), npc=npc)

    def from_file(self, character: Character, keys: Mapping[str, Any]) -> None:
        store.save(character, files.read(keys))

    def facts(self, keys: Mapping[str, Any]) -> Mapping[str, str]:
        sheet = files.read(keys)
        facts = {f"Pick {n}": str(pick) for n, pick in enumerate(sheet.picks, 1)}
        for number, each in enumerate(sheet.possessions, 1):
            notes = [each.name, each.kind.value, "secret" if each.secret else ""]
            facts[f"Possession {number}"] = ", ".join(filter(None, notes))
            facts[f"Note on possession {number}"] = each.note
        return facts | {"Scale": sheet.scale.value.capitalize()}

    def ready_made(self) -> Sequence[Mapping[str, Any]]:
        return [
            {"name": example.name, "concept": example.concept, **files.write(example.sheet)}
            for example in rules.EXAMPLES
        ]

    def surprise(self, character: Character, rng: Random) -> None:
        store.save(character, surprise(store.sheet_of(character), rng, npc=character.is_npc))

    def settings_form(
        self, campaign: Campaign, data: Mapping[str, Any] | None
    ) -> forms.SettingsForm:
        return forms.SettingsForm(data, row=campaign.pickfive_options)

    def gm_links(self, campaign: Campaign) -> Sequence[tuple[str, str]]:
        return [
            ("Ladder", reverse("pickfive:ladder", args=[campaign.uid])),
            ("Paste NPCs", reverse("pickfive:paste", args=[campaign.uid])),
        ]
