"""The demo campaign: a banquet, a poisoning, and the way out."""

from dataclasses import asdict
from typing import Any

from characters import disclosure, systems
from characters.arabian import in_play
from characters.arabian.rules.conditions import worst_wound
from characters.arabian.rules.house import NPC_GRADES
from characters.arabian.rules.sheet import Condition, Function, Purchase, PurchaseKind
from characters.arabian.store import sheet_of
from characters.models import Character
from resolution.arabian import rounds, stakes, tactics
from resolution.arabian.models import Stake
from resolution.arabian.rollers import named_targets
from resolution.arabian.rules.pool import Use
from resolution.arabian.spec import UP_TO_THE_GM, WOUND, Choices, Shed, Terms
from resolution.contests import rulings
from resolution.demo.scripted import ScriptedCampaign
from resolution.models import Contest, Progress
from resolution.notebook import demo as notebook
from resolution.notebook.demo import Sample
from rpgtools.campaigns.audiences import GM_ONLY, only
from rpgtools.campaigns.models import Seat

FIGHT = Terms(Function.FIGHT)
KNIFE = Use("Knife", ("Concealed", "Poisoned"))
KIT = Use("Physician's Kit", ("Salves", "Bandages"))


PREMISE = Sample(
    "One night in Al-Haran",
    "An envoy has come with a sealed letter, and by dawn it will have started a war. You are the "
    "three people in the city who were paid to see that it is never read.",
    gm_text="Their patron is [[Vessarine Quill]], who wants the letter for [[The Ninth Lantern]].",
)
HANDOUT = Sample(
    "The seating plan",
    "Bought from a kitchen boy.\n\n- At the Vizier’s right hand: [[The envoy]]\n"
    "- Behind him: a carved screen, and the door to the kitchens\n- By the fountain: you",
    gm_text="The boy sold a second copy to [[Vessarine Quill]].",
    tags="handouts, palace",
)
LANTERN = (
    "Eight lanterns hang over the bazaar gate. When a ninth is lit, [[Vessarine Quill]] has work "
    "for her knives.\n\nShe lights it the moment that the letter leaves the palace."
)
DIARY = "[[The envoy]] never touched his wine until I poured it. Who warned him, and why trust me?"


def play(script: ScriptedCampaign) -> None:
    script.call_it("The Envoy’s Last Supper")
    evening = Evening(script)
    evening.bazaar()
    evening.banquet()
    evening.rooftops()
    evening.behind_the_dovecote()
    notebook.fill(script, premise=PREMISE, lantern=LANTERN, diary=DIARY)
    evening.what_comes_next()


class Evening:
    def __init__(self, script: ScriptedCampaign) -> None:
        self.script, self.gm = script, script.gm
        self.targets = named_targets(script.campaign)
        ready_made = systems.get(script.campaign.system).ready_made()
        self.party = [
            script.pc(script.join(player), ready)
            for player, ready in zip(("Dana", "Omar", "Priya"), ready_made, strict=False)
        ]
        self.samira, self.bashir, self.nasrin = self.party
        self.quill = self.npc("Vessarine Quill", "elite", hidden=True)

    def bazaar(self) -> None:
        script = self.script
        script.scene("The Lamplighters’ Bazaar")
        script.say(
            self.gm, "The envoy dines at the palace tonight. By dawn his letter must be ours."
        )
        self.roll(
            self.samira, Function.AWARENESS, "Standard", "Who carries the wine?", ["Streetwise"]
        )
        self.roll(
            self.nasrin,
            Function.INTERPERSONAL,
            "Hard",
            "Three invitations",
            ["Etiquette", "Oratory"],
        )
        self.roll(self.bashir, Function.CONSTITUTION, "Hard", "Outdrinking the porter", ["Stamina"])
        self.mark(self.bashir, Condition.TIRED)
        script.contest(
            self.gm,
            [self.quill, self.samira],
            Terms(Function.AWARENESS),
            {self.samira: Choices(Function.COORDINATION, ("Stealth",))},
            title="Vessarine follows the Moth home",
            audience=GM_ONLY,
        )
        self.clear_queue()
        for character in self.party:
            with script.changing(character, "Experience") as act:
                in_play.award(act, character, 4, "A way into the palace")
        with script.changing(self.samira, "Experience") as act:
            in_play.buy(
                act, self.samira, Purchase(PurchaseKind.SPECIALIZATION, "Knives", Function.FIGHT)
            )
        script.do(self.gm, stakes.rest)
        script.end_session("Three invitations")

    def banquet(self) -> None:
        script = self.script
        script.scene("The banquet")
        self.envoy = self.npc("Harun ibn Sahl", "professional", alias="The envoy")
        notebook.hand_out(script, HANDOUT)
        asked = script.ask(
            self.party,
            Terms(Function.AWARENESS, self.targets["Standard"]),
            title="A draught behind the screen",
        )
        for contest, character in zip(asked, self.party, strict=True):
            script.answer(_player(character), contest)
        note = "If this goes wrong, I leave by the kitchens without the others."
        script.say(_player(self.samira), note, only(self.samira.seat))
        script.say(_player(self.nasrin), "I keep the steward talking about his dreams.")
        blade = Choices(
            specializations=("Knives", "Poisons"), gear=(KNIFE,), aim=Condition.PARALYZED
        )
        attempt = script.contest(
            _player(self.samira),
            [self.samira, self.envoy],
            FIGHT,
            {self.samira: blade},
            title="A scratch, as she pours the wine",
        )
        wary = {self.envoy: Choices(Function.AWARENESS, at_job=False)}
        self.flourish(script.settle(attempt, sides=wary), "She spills not a drop.")
        self.clear_queue()

        guards = [self.npc(f"Palace guard {number}", "extra") for number in (1, 2)]
        script.do(self.gm, rounds.begin, 1)
        sword = Choices(specializations=("Swords",), gear=(Use("Scimitar", ("Keen",)),), aim=WOUND)
        blow = script.contest(self.gm, [self.bashir, guards[0]], FIGHT, {self.bashir: sword})
        self.flourish(blow, "A tray of quinces goes over with them.")
        shield = Choices(specializations=("Parry",), gear=(Use("Shield", ("Sturdy",)),))
        attack = {guard: Choices(aim=WOUND) for guard in guards} | {self.bashir: shield}
        script.contest(self.gm, [*guards, self.bashir], FIGHT, attack)
        self.clear_queue()
        script.say(_player(self.bashir), "Go. I will be the door.")
        for guard in guards:
            with script.changing(guard) as act:
                disclosure.set_in_scene(act, guard, False)

    def rooftops(self) -> None:
        script = self.script
        script.scene("Over the rooftops")
        script.say(
            self.gm, "A loose tile, a long drop and a cart of melons. Bashir finds all three."
        )
        self.mark(self.bashir, Condition.BRUISED)
        wound = worst_wound(sheet_of(self.bashir).conditions) or Condition.BRUISED
        script.contest(
            _player(self.nasrin),
            [self.nasrin],
            Terms(against=Shed(wound, self.bashir.public_uid)),
            {self.nasrin: Choices(gear=(KIT,))},
        )
        self.mark(self.nasrin, Condition.TIRED)
        script.mark_read()
        script.say(_player(self.nasrin), "Hold still. Which of us has the *letter*?")
        script.contest(
            _player(self.samira),
            [self.samira],
            Terms(Function.COORDINATION, UP_TO_THE_GM),
            {self.samira: Choices(specializations=("Climbing",), advantages=("Soundless step",))},
            title="Back for the letter, by the north wall",
        )

    def behind_the_dovecote(self) -> None:
        script = self.script
        gm, dana = script.side_scene("The dovecote", _player(self.samira))
        script.say(
            gm,
            "One bird wears a silver ring, and a note in your patron’s hand: "
            "*Bring it to me unburnt. The other two need not be paid.*",
        )
        script.say(dana, "I eat the note.")

    def what_comes_next(self) -> None:
        pools = asdict(NPC_GRADES["professional"])
        harbour_master = self.script.waiting_npc({"name": "Old Yunus", "pools": pools}, "harbour")
        self.script.prepare(
            "The salt quay",
            "The tide is turning. One dhow has its sail up, and **nobody is loading it**.",
            "Yunus sells the passenger list for a favour. [[Vessarine Quill]] is aboard.",
            seen=[harbour_master],
            hidden=[self.quill],
        )

    def npc(self, name: str, grade: str, **options: Any) -> Character:
        return self.script.npc({"name": name, "pools": asdict(NPC_GRADES[grade])}, **options)

    def roll(
        self, who: Character, function: Function, target: str, title: str, using: list[str]
    ) -> None:
        terms, choices = (
            Terms(function, self.targets[target]),
            Choices(specializations=tuple(using)),
        )
        self.script.contest(_player(who), [who], terms, {who: choices}, title=title)

    def mark(self, character: Character, condition: Condition) -> None:
        with self.script.changing(character) as act:
            in_play.mark(act, character, condition)

    def flourish(self, contest: Contest, text: str) -> None:
        if points := contest.arabian_tactics.exclude(offered_to=None).first():
            self.script.do(points.offered_to or self.gm, tactics.flourish, points, text)

    def clear_queue(self) -> None:
        """Whatever the dice left for the GM: harm is confirmed, and ties stand."""
        for stake in Stake.objects.filter(campaign=self.script.campaign, proposed=True):
            self.script.do(self.gm, stakes.confirm, stake)
        for tie in self.script.campaign.contests.filter(progress=Progress.TIED):
            self.script.do(self.gm, rulings.let_stand, tie)


def _player(character: Character) -> Seat:
    assert character.seat
    return character.seat
