"""A campaign driven through the product's own actions, for the demo."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from characters import services
from characters.editing import changing
from characters.models import Character
from resolution import messages
from resolution.contests import actions
from resolution.contests.choices import Raw
from resolution.contests.draft import Draft
from resolution.models import Contest
from rpgtools.campaigns import scenes, seating
from rpgtools.campaigns.acts import Act, acting_as
from rpgtools.campaigns.audiences import TABLE, Audience
from rpgtools.campaigns.models import Entry, Seat

Values = Mapping[str, Any]


def contest_form(
    who: Sequence[Character] = (),
    terms: Values | None = None,
    sides: Mapping[Character, Values] | None = None,
    **shared: Any,
) -> Raw:
    """The contest form as a browser would send it. For a player, `who` is theirs, then any foe."""
    values = {
        "who": [character.uid for character in who],
        "actor": [character.uid for character in who[:1]],
        "against": [character.public_uid for character in who[1:2]],
        **shared,
        **{f"terms-{name}": value for name, value in (terms or {}).items()},
    }
    for character, choices in (sides or {}).items():
        values |= {f"{character.uid}-{name}": value for name, value in choices.items()}
    return {name: _sent(value) for name, value in values.items()}


def _sent(value: Any) -> list[str]:
    if isinstance(value, bool):
        return ["on"] if value else []
    return [str(each) for each in (value if isinstance(value, list | tuple) else [value])]


class ScriptedCampaign:
    def __init__(self, system: str, name: str = "Demo", gm_name: str = "GM") -> None:
        self.gm = seating.create_campaign(name, system, gm_name)
        self.campaign = self.gm.campaign
        self.players: list[Seat] = []

    def call_it(self, name: str) -> None:
        self.campaign.name = name
        self.campaign.save(update_fields=["name"])

    def join(self, name: str) -> Seat:
        self.players.append(seating.join(self.campaign, name))
        return self.players[-1]

    def pc(self, seat: Seat, file: Values, *, approved: bool = True) -> Character:
        with acting_as(seat) as act:
            character = services.create(act, file=file)
        if approved:
            with self.changing(character) as act:
                services.approve(act, character)
        return character

    def npc(self, file: Values, *, hidden: bool = False, alias: str = "") -> Character:
        with acting_as(self.gm) as act:
            npc = services.create(act, file=file, npc=True)
            with changing(act, npc):
                services.set_alias(npc, alias)
                if not hidden:
                    services.reveal(act, npc)
        return npc

    @contextmanager
    def changing(self, character: Character, summary: str = "") -> Iterator[Act]:
        with acting_as(self.gm) as act, changing(act, character, summary):
            yield act

    def do(self, seat: Seat, verb: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        """Any game verb, as one action."""
        with acting_as(seat) as act:
            return verb(act, *arguments, **options)

    def scene(self, name: str) -> None:
        self.do(self.gm, scenes.start_scene, name)

    def end_session(self, name: str) -> None:
        self.do(self.gm, scenes.end_session, name)

    def say(self, seat: Seat, text: str, audience: Audience = TABLE) -> Entry:
        with acting_as(seat) as act:
            return messages.say(act, text, audience)

    def contest(
        self, seat: Seat, *form: Any, pending: Contest | None = None, **more: Any
    ) -> Contest:
        """Send `contest_form(...)`; with `pending`, as changes to that contest's own form."""
        with acting_as(seat) as act:
            raw = contest_form(*form, **more)
            if pending:
                pending = Contest.objects.get(pk=pending.pk)
                raw = Draft(act.seat, None, pending).raw | {
                    k: v for k, v in raw.items() if v or "-" in k
                }
            return actions.send(act, Draft(act.seat, raw, pending, strict=True))

    def ask(self, *form: Any, **more: Any) -> list[Contest]:
        with acting_as(self.gm) as act:
            return actions.ask(act, Draft(act.seat, contest_form(*form, **more), strict=True))
