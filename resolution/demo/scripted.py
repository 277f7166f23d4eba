"""A campaign driven through the product's own actions, for the demo, tests and benchmarks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import Any

from characters import disclosure, services
from characters.editing import changing
from characters.models import Character
from characters.tags import add as add_tags
from characters.visibility import load
from resolution import systems
from resolution.contests import store
from resolution.contests.services import ask, resolve
from resolution.contests.spec import AnySpec, Contestant, ContestSpec
from resolution.models import Contest
from resolution.posts.services import say
from resolution.posts.speakers import speakers_for
from resolution.preparing import services as preparing
from resolution.preparing.models import PreparedScene
from rpgtools.campaigns import read_marks, scenes, seating, side_scenes
from rpgtools.campaigns.acts import Act, acting_as
from rpgtools.campaigns.audiences import TABLE, Audience
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.campaigns.visible_scenes import seat_at

Values = Mapping[str, Any]
ChoicesByCharacter = Mapping[Character, Any]


class ScriptedCampaign:
    def __init__(self, system: str, name: str = "Demo", gm_name: str = "GM") -> None:
        self.gm = seating.create_campaign(name, system, gm_name)
        self.campaign = self.gm.campaign
        self.players: list[Seat] = []

    def acting(self, seat: Seat) -> AbstractContextManager[Act]:
        return acting_as(seat)

    def call_it(self, name: str) -> None:
        self.campaign.name = name
        self.campaign.save(update_fields=["name"])

    def join(self, name: str) -> Seat:
        self.players.append(seating.join(self.campaign, name))
        return self.players[-1]

    def pc(self, seat: Seat, file: Values, *, approved: bool = True) -> Character:
        with self.acting(seat) as act:
            character = services.create(act, file=file)
        if approved:
            with self.changing(character) as act:
                services.approve(act, character)
        return character

    def npc(self, file: Values, *, hidden: bool = False, alias: str = "") -> Character:
        with self.acting(self.gm) as act:
            npc = services.create(act, file=file, npc=True, on_stage=True)
            with changing(act, npc):
                disclosure.set_alias(npc, alias)
                if not hidden:
                    disclosure.reveal(act, npc)
        return npc

    @contextmanager
    def changing(self, character: Character, summary: str = "") -> Iterator[Act]:
        with self.acting(self.gm) as act, changing(act, character, summary):
            yield act

    def do(self, seat: Seat, verb: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        """Any game verb, as one action."""
        with self.acting(seat) as act:
            return verb(act, *arguments, **options)

    def scene(self, name: str) -> None:
        self.do(self.gm, scenes.start_scene, name)

    def side_scene(self, title: str, *members: Seat) -> list[Seat]:
        """The GM's seat and the members', as they act in it."""
        scene = self.do(self.gm, side_scenes.open_scene, title, members)
        return [seat_at(seat, scene.pk) for seat in (self.gm, *members)]

    def mark_read(self) -> None:
        """Only what is logged from now on is new to anyone."""
        for seat in (self.gm, *self.players):
            read_marks.start_read(seat)

    def prepare(
        self,
        title: str,
        text: str = "",
        notes: str = "",
        *,
        seen: Sequence[Character] = (),
        hidden: Iterable[Character] = (),
    ) -> PreparedScene:
        with self.acting(self.gm) as act:
            prepared = preparing.prepare(act, title, text, notes)
            preparing.add_to_cast(act, prepared, seen, revealed=True)
            preparing.add_to_cast(act, prepared, list(hidden))
        return prepared

    def waiting_npc(self, file: Values, *tags: str) -> Character:
        """Hidden and off stage."""
        with self.acting(self.gm) as act:
            npc = services.create(act, file=file, npc=True)
            add_tags(act, [npc], tags)
        return npc

    def end_session(self, name: str) -> None:
        self.do(self.gm, scenes.end_session, name)

    def say(self, seat: Seat, text: str, audience: Audience = TABLE) -> Entry:
        """As the narrator, or as the player's character."""
        with self.acting(seat) as act:
            return say(act, text, audience, speakers_for(seat, seat.characters.order_by("pk"))[0])

    def contest(self, seat: Seat, *contest: Any, **more: Any) -> Contest:
        """Send a new contest. The arguments are those of `spec_for`."""
        with self.acting(seat) as act:
            return resolve(act, spec_for(act.seat, *contest, **more))

    def ask(self, *contest: Any, **more: Any) -> list[Contest]:
        with self.acting(self.gm) as act:
            return ask(act, spec_for(act.seat, *contest, **more))

    def settle(
        self,
        waiting: Contest,
        terms: Any = None,
        sides: ChoicesByCharacter | None = None,
        **more: Any,
    ) -> Contest:
        """The GM publishes a waiting contest, with these changes."""
        return self._go_on(
            self.gm, waiting, sides or {}, {**more, "terms": terms} if terms else more
        )

    def answer(self, seat: Seat, waiting: Contest, choices: Any = None) -> Contest:
        """With no choices, the player takes those that the request came with."""
        asked = (side.character for side in waiting.sides.filter(character__seat=seat))
        return self._go_on(seat, waiting, dict.fromkeys(asked, choices) if choices else {}, {})

    def _go_on(
        self, seat: Seat, waiting: Contest, sides: ChoicesByCharacter, changes: Values
    ) -> Contest:
        with self.acting(seat) as act:
            spec = store.spec_of(act.seat, Contest.objects.get(pk=waiting.pk))
            chosen = (replace(s, choices=sides.get(s.character, s.choices)) for s in spec.sides)
            return resolve(act, replace(spec, sides=tuple(chosen), **changes))


def spec_for(
    seat: Seat,
    who: Sequence[Character],
    terms: Any = None,
    sides: ChoicesByCharacter | None = None,
    **more: Any,
) -> AnySpec:
    """A contest between these characters as they now are. What is not given has its default."""
    play, chosen = systems.get(seat.campaign.system), sides or {}
    rows = load(Character.objects.filter(pk__in=[each.pk for each in who]), seat.campaign)
    rows.sort(key=who.index)
    contestants = (Contestant(row, chosen.get(row) or play.choices_type()) for row in rows)
    return ContestSpec(seat, tuple(contestants), terms or play.terms_type(), **more)
