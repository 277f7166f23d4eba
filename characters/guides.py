"""What the builder tells a newcomer about a system. Each system fills one in, in our own words."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Guide:
    world: str = ""  # the world and what characters do there, as far as the author's text says
    house_world: str = ""  # what we add to that, which pages label as ours
    questions: tuple[str, ...] = ()  # for "Who they are", until a GM writes others
    # Examples to tap.
    names: tuple[str, ...] = ()
    concepts: tuple[str, ...] = ()
    reputations: tuple[str, ...] = ()
    descriptions: tuple[str, ...] = ()
