"""The questions of "Who they are", and the answers, which are as private as notes."""

from collections.abc import Mapping

from characters import systems
from characters.models import Character
from rpgtools import limits
from rpgtools.campaigns.models import Campaign, Seat


def by_position(system: str, campaign: Campaign | None) -> dict[int, str]:
    """Every position's question, which may be empty: the GM's, or else the system's."""
    usual = dict(enumerate(systems.get(system).guide.questions, 1))
    own = dict(campaign.questions.values_list("position", "text")) if campaign else {}
    return {n: (usual | own).get(n, "") for n in range(1, limits.QUESTIONS + 1)}


def ask(campaign: Campaign, position: int, text: str) -> None:
    campaign.questions.update_or_create(position=position, defaults={"text": text})


def answers(character: Character, seat: Seat | None) -> dict[str, str]:
    """This seat's own, by question."""
    rows = character.answers.filter(seat=character.writer(seat))
    return dict(rows.values_list("question", "text"))


def to_answer(character: Character, seat: Seat | None) -> dict[str, str]:
    """What its player is asked now, then whatever else this seat has answered."""
    given = answers(character, seat)
    plays = seat is None or character.seat_id == seat.pk
    asked = by_position(character.system, character.campaign).values() if plays else ()
    room = max(limits.ANSWERS - len(given), 0)
    left_out = [question for question in asked if question and question not in given][room:]
    return {question: "" for question in asked if question and question not in left_out} | given


def answer(character: Character, seat: Seat | None, texts: Mapping[str, str]) -> None:
    """An empty text takes an answer away."""
    rows, writer = character.answers, character.writer(seat)
    for question, text in texts.items():
        if text:
            rows.update_or_create(seat=writer, question=question, defaults={"text": text})
        else:
            rows.filter(seat=writer, question=question).delete()
