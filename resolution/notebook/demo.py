"""The notebook of a demo campaign. Each system's demo gives the words."""

from typing import NamedTuple

from resolution.demo.scripted import ScriptedCampaign
from resolution.notebook import handouts, services


class Sample(NamedTuple):
    title: str
    text: str
    gm_text: str = ""
    tags: str = ""


def fill(script: ScriptedCampaign, *, premise: Sample, lantern: str, diary: str) -> None:
    """The premise, the GM's secret, and the first player's diary."""
    script.do(script.gm, services.pin, script.do(script.gm, services.create, **premise._asdict()))
    script.do(script.gm, services.create, "The Ninth Lantern", lantern, tags="secrets")
    script.do(script.players[0], services.write_diary, diary)


def hand_out(script: ScriptedCampaign, page: Sample) -> None:
    script.do(script.gm, handouts.show, script.do(script.gm, services.create, **page._asdict()))
