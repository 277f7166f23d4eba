"""Saved moves in NotAmber: an approach that a player takes often."""

from dataclasses import replace

from characters.models import Character
from characters.notamber.moves import Move
from characters.notamber.store import sheet_of
from resolution.contests.moves import MoveFacts, MoveRules, with_choices
from resolution.notamber import rules
from resolution.notamber.rules import Approach
from resolution.notamber.spec import Side, Spec


class ApproachMoves(MoveRules):
    def of(self, spec: Spec, side: Side) -> Move | None:
        chosen = side.choices
        move = Move(
            stats=tuple(sorted(set(chosen.stats))),
            descriptors=tuple(sorted(set(chosen.descriptors))),
            powers=tuple(sorted(set(chosen.powers))),
        )
        return None if move == Move() else move

    def applied(self, spec: Spec, side: Side, move: Move) -> Spec:
        return with_choices(spec, side.character, _making(side.choices, move))

    def facts(self, character: Character, move: Move) -> MoveFacts:
        sheet = sheet_of(character)
        descriptors = () if sheet.counts_by_tier else sheet.all_descriptors
        lacking = [
            *(stat.label for stat in move.stats if stat not in dict(sheet.scores)),
            *(text for text in move.descriptors if text not in descriptors),
            *(power for power in move.powers if power not in sheet.powers),
        ]
        if lacking:
            return MoveFacts(unfit=f"“{lacking[0]}” is not on the sheet now.")
        number = rules.to_beat(rules.number(sheet, _making(Approach(), move)))
        return MoveFacts(number.working, str(number.total))


def _making(approach: Approach, move: Move) -> Approach:
    return replace(approach, stats=move.stats, descriptors=move.descriptors, powers=move.powers)
