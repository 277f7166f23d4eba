"""Two evenings of a small campaign, played through the product's own actions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from characters import services
from characters.models import Character
from characters.notamber.examples import EXAMPLES
from characters.notamber.rules import Stat
from resolution.contests import rulings
from resolution.demo.scripted import ScriptedCampaign
from resolution.models import Contest
from resolution.notamber import twists
from resolution.notamber.rules import Approach, Term
from resolution.notamber.spec import Terms
from resolution.notebook import demo as notebook
from resolution.notebook.demo import Sample
from rpgtools.campaigns.audiences import GM_ONLY, only

GUARD = {"name": "Toll guard", "tier": 2}
CAPTAINS_DESCRIPTORS = ("Duellist", "Incorruptible", "Sleepless", "Loved by her troops")
CAPTAIN = {
    "name": "Captain Hesper Dray",
    "known_for": "Has never lost a prisoner",
    "tier": 4,
    "descriptors": list(CAPTAINS_DESCRIPTORS),
}
VESSARINE = {
    "name": "Vessarine Quill",
    "concept": "The Margrave’s spymaster, who wants the bell stolen",
    "tier": 4,
    "stats": {"air": 3},
    "descriptors": ["Spymaster", "Patient", "A face nobody recalls"],
}
PRINCE = {"name": "Prince Aldous", "tier": 3, "descriptors": ["Exiled royal", "River rat"]}


PREMISE = Sample(
    "No road out",
    "Every road from Low Harrow has led back to it since the Margrave hung his bell. You came in "
    "by choice, and you mean to leave with the bell.",
    gm_text="[[Vessarine Quill]] wants it stolen. See [[The Ninth Lantern]].",
)
HANDOUT = Sample(
    "A notice on the tower door",
    "**By order of the Margrave**\n\nThe bell is rung at dusk and at dawn. Whoever is found on the "
    "stair between those hours will be hung beside it.",
    gm_text="It is a bluff: only the captain is awake.",
    tags="handouts, town",
)
LANTERN = (
    "Eight lanterns mark the ford. The ninth is under the water, and [[Vessarine Quill]] keeps it "
    "lit.\n\nIt is the lantern that bends the roads. The bell only covers the noise."
)
DIARY = "[[The ferryman]] has soft hands for a man who rows all night. Ask him about the ring."


def play(script: ScriptedCampaign) -> None:
    script.call_it("The Bell of Low Harrow")
    settings = script.campaign.notamber_settings
    settings.bad_stuff = True
    settings.save()
    files = [{**EXAMPLES[0], "bad_stuff": "Can’t resist a signature"}, *EXAMPLES[1:3]]
    thief, soldier, envoy = (
        script.pc(script.join(player), file)
        for player, file in zip(("Mira", "Tom", "Sana"), files, strict=True)
    )
    _the_town(script, thief, soldier, envoy)
    script.end_session("Into Low Harrow")
    _the_tower(script, thief, soldier, envoy)
    notebook.fill(script, premise=PREMISE, lantern=LANTERN, diary=DIARY)
    script.prepare(
        "The bell chamber",
        "The bell is smaller than its voice. Someone has **already** wrapped the clapper.",
        "The ringer is deaf, and on their side. [[Vessarine Quill]] waits in the rafters.",
        seen=[script.waiting_npc({"name": "The bell-ringer", "tier": 2}, "tower")],
        hidden=script.campaign.characters.filter(name=VESSARINE["name"]),
    )


def _the_town(
    script: ScriptedCampaign, thief: Character, soldier: Character, envoy: Character
) -> None:
    script.scene("The toll bridge")
    script.say(
        script.gm, "While the Margrave’s bell hangs in its tower, no road leads out of town."
    )
    guard = script.npc(GUARD)
    talk = _attempt(
        script,
        [envoy, guard],
        Approach((Stat.WATER,), ("Silver tongue", "Dressed for it")),
        title="Talk past the toll",
        goal="Get us in with no names written down",
    )
    _twist(
        script,
        talk,
        good="The guard takes you for inspectors, and offers a tower pass.",
        bad="No names are taken, but he sends a boy to carry your bags, and the boy listens.",
    )

    script.scene("The Drowned Lantern")
    _say(script, soldier, "I buy a round and ask who still rings the bell.")
    asking = script.contest(
        script.gm,
        [soldier],
        Terms(difficulty=None, call_twist=True),
        title="Ask around the taproom",
    )
    _twist(
        script,
        asking,
        good="The bell-ringer served with you at the gate, and he owes you his life.",
        bad="You learn the ringer’s hours. By closing time the watch has learned your face.",
    )
    spy = script.npc(VESSARINE, hidden=True)
    script.contest(
        script.gm,
        [spy, thief],
        sides={
            spy: Approach((Stat.AIR,), ("Spymaster", "A face nobody recalls")),
            thief: Approach((Stat.AIR,)),
        },
        title="Follow the thief home",
        audience=GM_ONLY,
    )
    script.say(script.gm, "Vessarine knows where they sleep. She will let them try.", GM_ONLY)
    boatman = script.npc(PRINCE, alias="The ferryman")
    haggle = script.contest(
        script.gm,
        [soldier, boatman],
        sides={
            soldier: Approach((Stat.WATER,)),
            boatman: Approach(descriptors=("River rat",), adjustments=(Term("The only boat", 1),)),
        },
        title="Haggle for a night crossing",
    )
    price = "He will row you for nothing, if he can hear the bell fall."
    script.do(script.gm, rulings.rule_on, haggle, "tie", price)


def _the_tower(
    script: ScriptedCampaign, thief: Character, soldier: Character, envoy: Character
) -> None:
    script.scene("The bell tower")
    notebook.hand_out(script, HANDOUT)
    _say(script, thief, "Brannoch holds the rope. I go up the river side.")
    _attempt(
        script,
        [thief],
        Approach((Stat.FIRE,), ("Roof runner",)),
        Terms(difficulty=9, easings=(Term("A rope", 2),)),
        title="Climb the wet wall",
        roll=False,
    )
    captain = script.npc(CAPTAIN)
    _attempt(
        script,
        [envoy, captain],
        Approach((Stat.WATER,)),
        foe=Approach(descriptors=CAPTAINS_DESCRIPTORS),
        title="Order the captain off the stair",
    )
    _say(script, envoy, "Well. It was worth a try. Brannoch?")
    hold = _attempt(
        script,
        [soldier, captain],
        Approach((Stat.EARTH,), ("Old soldier", "Immovable")),
        foe=Approach(descriptors=("Duellist", "Sleepless")),
        title="Hold the stair",
        goal="Buy Isaude five minutes",
    )
    _twist(
        script,
        hold,
        good="Between blows the captain whispers that she, too, would like to leave this town.",
        bad="Nobody passes, but her last thrust goes through your shield arm.",
    )
    with script.changing(soldier) as act:
        services.add_status(act, soldier, "exhausted")
    theft = _attempt(
        script,
        [thief],
        Approach((Stat.FIRE,), ("Light fingers", "Can’t resist a signature")),
        Terms(difficulty=9),
        title="Take the clapper",
        goal="Be gone before anyone knows",
    )
    # Real dice, so that the evening always ends on an open twist.
    twist = twists.of(script.campaign).get(side__contest=theft)
    script.do(script.players[0], twists.roll, twist, (1, 1))
    script.mark_read()
    _on_the_ledge(script)
    _say(script, envoy, "I know that ferryman’s face from a coin. Whose?", private=True)
    script.contest(
        script.players[1],
        [soldier],
        sides={soldier: Approach((Stat.EARTH,), ("Immovable",))},
        title="Jump for the boat, carrying Oriel",
        goal="Both of us aboard, dry or not",
    )


def _on_the_ledge(script: ScriptedCampaign) -> None:
    gm, mira = script.side_scene("The ledge", script.players[0])
    script.say(
        gm,
        "A woman is already sitting out here, eating a pear. *“Leave it at the ford,”* she says, "
        "“and I will tell you which road is the real one.”",
    )
    script.say(mira, "I promise nothing, and take half the pear. The others need not know.")


def _attempt(
    script: ScriptedCampaign,
    who: Sequence[Character],
    approach: Approach,
    terms: Terms | None = None,
    *,
    foe: Approach | None = None,
    roll: bool = True,
    **words: Any,
) -> Contest:
    """A player tries something, and the GM settles it."""
    assert who[0].seat
    sent = script.contest(who[0].seat, who, sides={who[0]: approach}, **words)
    sides = {who[1]: foe} if foe else {}
    return script.settle(sent, replace(terms or Terms(), call_twist=roll), sides)


def _twist(script: ScriptedCampaign, contest: Contest, *, good: str, bad: str) -> None:
    twist = twists.of(script.campaign).get(side__contest=contest, player__isnull=False)
    assert twist.player
    script.do(twist.player, twists.roll, twist)
    if twist.total:
        script.do(script.gm, twists.write, twist, good if twist.total > 0 else bad)


def _say(
    script: ScriptedCampaign, character: Character, text: str, *, private: bool = False
) -> None:
    assert character.seat
    script.say(character.seat, text, *([only(character.seat)] if private else []))
