"""The demo campaign: a banquet, a poisoning, and the way out."""

from dataclasses import asdict
from typing import Any

from characters import casting
from characters.arabian import verbs
from characters.arabian.rules import files
from characters.arabian.rules.conditions import worst_wound
from characters.arabian.rules.examples import EXAMPLES
from characters.arabian.rules.house import NPC_GRADES
from characters.arabian.rules.sheet import Condition, Function, Kind, Purchase
from characters.arabian.store import sheet_of
from characters.models import Character
from resolution.arabian import mending, rounds, stakes, tactics
from resolution.arabian.mending import Mending
from resolution.arabian.models import Stake
from resolution.arabian.terms import UP_TO_THE_GM
from resolution.contests import rulings
from resolution.demo.stage import Stage
from resolution.models import Contest, Progress
from rpgtools.campaigns.models import Seat
from rpgtools.campaigns.words import only

KNIFE = ["Knife › Concealed", "Knife › Poisoned"]


def play(stage: Stage) -> None:
    stage.call_it("The Envoy’s Last Supper")
    evening = Evening(stage)
    evening.bazaar()
    evening.banquet()
    evening.rooftops()


class Evening:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.gm = stage, stage.gm
        self.party = [
            stage.pc(
                stage.join(player),
                {"name": ready.name, "concept": ready.concept, **files.write(ready.sheet)},
            )
            for player, ready in zip(("Dana", "Omar", "Priya"), EXAMPLES, strict=False)
        ]
        self.samira, self.bashir, self.nasrin = self.party
        self.quill = self.npc("Vessarine Quill", "elite", hidden=True)

    def bazaar(self) -> None:
        stage = self.stage
        stage.scene("The Lamplighters’ Bazaar")
        stage.say(
            self.gm, "The envoy dines at the palace tonight. By dawn his letter must be ours."
        )
        self.roll(self.samira, "awareness", "Standard", "Who carries the wine?", ["Streetwise"])
        self.roll(
            self.nasrin, "interpersonal", "Hard", "Three invitations", ["Etiquette", "Oratory"]
        )
        self.roll(self.bashir, "constitution", "Hard", "Outdrinking the porter", ["Stamina"])
        self.mark(self.bashir, Condition.TIRED)
        stage.contest(
            self.gm,
            [self.quill, self.samira],
            {"function": "awareness"},
            {self.samira: {"function": "coordination", "specializations": ["Stealth"]}},
            title="Vessarine follows the Moth home",
            audience="gm",
        )
        self.clear_queue()
        for character in self.party:
            with stage.changing(character, "Experience") as act:
                verbs.award(act, character, 4, "A way into the palace")
        with stage.changing(self.samira, "Experience") as act:
            verbs.buy(act, self.samira, Purchase(Kind.SPECIALIZATION, "Knives", Function.FIGHT))
        stage.do(self.gm, stakes.rest)
        stage.end_session("Three invitations")

    def banquet(self) -> None:
        stage = self.stage
        stage.scene("The banquet")
        self.envoy = self.npc("Harun ibn Sahl", "professional", alias="The envoy")
        asked = stage.ask(
            self.party,
            {"function": "awareness", "target": "Standard"},
            title="A draught behind the screen",
        )
        for contest, character in zip(asked, self.party, strict=True):
            stage.contest(_player(character), pending=contest)
        note = "If this goes wrong, I leave by the kitchens without the others."
        stage.say(_player(self.samira), note, only(self.samira.seat))
        stage.say(_player(self.nasrin), "I keep the steward talking about his dreams.")
        blade = {"specializations": ["Knives", "Poisons"], "gear": KNIFE, "aim": "paralyzed"}
        attempt = stage.contest(
            _player(self.samira),
            [self.samira, self.envoy],
            {"function": "fight"},
            {self.samira: blade},
            title="A scratch, as she pours the wine",
        )
        wary = {self.envoy: {"function": "awareness", "npc_pool": "otherwise"}}
        self.flourish(stage.contest(self.gm, sides=wary, pending=attempt), "She spills not a drop.")
        self.clear_queue()

        guards = [self.npc(f"Palace guard {number}", "extra") for number in (1, 2)]
        stage.do(self.gm, rounds.begin, 1)
        sword = {"specializations": ["Swords"], "gear": ["Scimitar › Keen"], "aim": "wound"}
        blow = stage.contest(
            self.gm, [self.bashir, guards[0]], {"function": "fight"}, {self.bashir: sword}
        )
        self.flourish(blow, "A tray of quinces goes over with them.")
        stage.contest(
            self.gm, [guards[1], self.bashir], {"function": "fight"}, {guards[1]: {"aim": "wound"}}
        )
        self.clear_queue()
        stage.say(_player(self.bashir), "Go. I will be the door.")
        for guard in guards:
            with stage.changing(guard):
                casting.set_in_scene(guard, False)

    def rooftops(self) -> None:
        stage = self.stage
        stage.scene("Over the rooftops")
        stage.say(
            self.gm, "A loose tile, a long drop and a cart of melons. Bashir finds all three."
        )
        self.mark(self.bashir, Condition.BRUISED)
        called = next(key for key, c in mending.patients(self.party).items() if c == self.bashir)
        wound = worst_wound(sheet_of(self.bashir).conditions) or Condition.BRUISED
        stage.contest(
            _player(self.nasrin),
            [self.nasrin],
            {"target": Mending(self.nasrin, self.bashir, wound, called).value},
            {self.nasrin: {"gear": ["Physician's Kit › Salves", "Physician's Kit › Bandages"]}},
        )
        self.mark(self.nasrin, Condition.TIRED)
        stage.contest(
            _player(self.samira),
            [self.samira],
            {"function": "coordination", "target": UP_TO_THE_GM},
            {self.samira: {"specializations": ["Climbing"], "passive": ["Soundless step"]}},
            title="Back for the letter, by the north wall",
        )

    def npc(self, name: str, grade: str, **options: Any) -> Character:
        return self.stage.npc({"name": name, "pools": asdict(NPC_GRADES[grade])}, **options)

    def roll(
        self, who: Character, function: str, target: str, title: str, using: list[str]
    ) -> None:
        terms = {"function": function, "target": target}
        self.stage.contest(
            _player(who), [who], terms, {who: {"specializations": using}}, title=title
        )

    def mark(self, character: Character, condition: Condition) -> None:
        with self.stage.changing(character) as act:
            verbs.mark(act, character, condition)

    def flourish(self, contest: Contest, text: str) -> None:
        if points := contest.arabian_tactics.exclude(offered_to=None).first():
            self.stage.do(points.offered_to or self.gm, tactics.flourish, points, text)

    def clear_queue(self) -> None:
        """Whatever the dice left for the GM: harm is confirmed, and ties stand."""
        for stake in Stake.objects.filter(campaign=self.stage.campaign, proposed=True):
            self.stage.do(self.gm, stakes.confirm, stake)
        for tie in self.stage.campaign.contests.filter(progress=Progress.TIED):
            self.stage.do(self.gm, rulings.let_stand, tie)


def _player(character: Character) -> Seat:
    assert character.seat
    return character.seat
