"""“Surprise me”: a random legal build, and whether it would replace someone’s work."""

from random import Random

from characters import systems, versions
from characters.files import sheet_file
from characters.models import Character
from characters.problems import breaches
from characters.visibility import problems
from rpgtools.refusal import Refusal

SUMMARY = "Surprise me"


def offered(character: Character) -> bool:
    """Not once they are in play, or have anything that a new character could not."""
    system = systems.get(character.system)
    return system.has_surprises and not character.locked and not system.gains(character)


def would_replace_work(character: Character) -> bool:
    """Whether there is a build, other than a surprise that nobody has touched."""
    latest = character.versions.order_by("pk").values_list("summary", flat=True).last()
    return bool(character.reached) and latest != SUMMARY


def surprise(character: Character, author_name: str, rng: Random | None = None) -> None:
    """Replace the build, and name them if nobody has. Call it within `changing`."""
    if not offered(character):
        raise Refusal(f"{character} has been in play, so their build is not left to chance.")
    system, rng = systems.get(character.system), rng or Random()
    versions.record(character, author_name, "Before a surprise")
    system.surprise(character, rng)
    character.refresh_from_db()
    name = character.name or rng.choice(system.guide.names)
    character.update(name=name, reached=sheet_file.FINISHED)
    if broken := breaches(problems(character)):
        raise Refusal(f"No legal character came of this campaign’s settings. {broken[0].message}")
    versions.record(character, author_name, SUMMARY)
