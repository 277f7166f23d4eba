"""Characters of any system, for tests that run for all of them. Each system has its own too."""

import factory
from factory.django import DjangoModelFactory

from characters import disclosure, services, systems
from characters.editing import changing
from characters.models import Character
from rpgtools.campaigns.acts import acting_as
from tests.factories.campaigns import CampaignFactory, gm_of
from tests.factories.people import UserFactory
from tests.factories.seats import SeatFactory


def ready_made(system, example):
    """The system's own keys of a ready-made character, who is chosen by name or by any number."""
    files = systems.get(system).ready_made()
    if isinstance(example, str):
        file = {each["name"]: each for each in files}[example]
    else:
        file = files[example % len(files)]
    return {key: value for key, value in file.items() if key not in ("name", "concept")}


def ready_made_sheet(system, example):
    """Without its saved moves."""
    return {key: value for key, value in ready_made(system, example).items() if key != "moves"}


class CharacterFactory(DjangoModelFactory):
    """Keywords that a factory does not declare are keys of a sheet file, as in docs/files.md.

    They go on top of `sheet`, a value from the system's rules, or else of `example`, a ready-made
    character. `blank=True` starts from nothing.
    """

    class Meta:
        abstract = True
        model = Character

    class Params:
        blank = factory.Trait(example=None)

    example = 0
    sheet = None

    @factory.lazy_attribute_sequence
    def name(character, number):
        return character.example if isinstance(character.example, str) else f"Someone {number}"

    @classmethod
    def _file(cls, system, /, example, sheet, **keys):
        if sheet is not None:
            return cls._write(sheet) | keys
        return keys if example is None else ready_made(system, example) | keys

    @classmethod
    def _write(cls, sheet):
        raise TypeError(f"{cls.__name__} takes no `sheet`. Use the factory of its system.")


class PCFactory(CharacterFactory):
    """The approved character of `seat`, or with `draft=True` one that its player may still change.

    A GM's seat makes an unclaimed one.
    """

    class Params:
        draft = factory.Trait(approved=False)

    seat = factory.SubFactory(SeatFactory)
    approved = True

    @classmethod
    def _create(cls, model, seat, approved, **keys):
        with acting_as(seat) as act:
            pc = services.create(act, file=cls._file(act.campaign.system, **keys))
        if approved:
            with acting_as(gm_of(seat.campaign)) as act, changing(act, pc):
                services.approve(act, pc)
        return pc


class NPCFactory(CharacterFactory):
    """An NPC whom the players have met, unless `hidden=True`.

    `alias` is the false name that they know; `masked=True` gives one where any will do.
    """

    class Params:
        masked = factory.Trait(alias="A stranger")

    campaign = factory.SubFactory(CampaignFactory)
    hidden = False
    alias = ""

    @classmethod
    def _create(cls, model, campaign, hidden, alias, **keys):
        with acting_as(gm_of(campaign)) as act:
            file = cls._file(campaign.system, **keys)
            npc = services.create(act, file=file, npc=True, on_stage=True)
            with changing(act, npc):
                disclosure.set_alias(npc, alias)
                if not hidden:
                    disclosure.reveal(act, npc)
        return npc


class LoneCharacterFactory(CharacterFactory):
    """A character who is in no campaign."""

    owner = factory.SubFactory(UserFactory)
    system = "brawn"

    @classmethod
    def _create(cls, model, owner, system, **keys):
        return services.create_alone(owner, system, file=cls._file(system, **keys))
