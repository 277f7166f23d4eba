"""The builder's steps. Buttons name rows by id, so a second open tab never hits the wrong one."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import Model

from characters.pickfive import guide, rules, store
from characters.pickfive.forms import scale_field
from characters.pickfive.models import Pick
from characters.systems import Step, StepForm
from rpgtools.text import counted
from rpgtools.web.forms import Text, Toggle


class RowsForm(StepForm):
    """A step whose fields belong to several rows."""

    columns: dict[str, tuple[Model, str]]  # each field's row and column

    def stored(self) -> dict[str, Any]:
        return {name: getattr(row, column) for name, (row, column) in self.columns.items()}

    def store(self, changes: dict[str, Any]) -> None:
        for name, value in changes.items():
            row, column = self.columns[name]
            setattr(row, column, value)
            row.save(update_fields=[column])


class TopFiveForm(RowsForm):
    # Buttons edit the list. This field only gives its problems somewhere to be shown.
    picks = forms.Field(required=False)

    holding_labels, suggested = guide.HOLDING_LABELS, rules.SUGGESTED_HOLDINGS

    def build(self) -> None:
        self.rows, self.columns = list(self.character.picks.all()), {}
        self.sheet = store.sheet_of(self.character)
        for row in self.rows:
            if row.kind == rules.PickKind.HOLDING:
                name = f"label-{row.uid}"
                self.fields[name] = Text(
                    f"Label of the Holding at #{row.slot}",
                    rules.LABEL_LENGTH,
                    placeholder="Its label, such as Fleet",
                )
                self.columns[name] = row, "name"
        # A PC read from an NPC's file may have a scale, and needs a way to drop it.
        if self.character.is_npc or self.sheet.scale is not rules.Scale.PEER:
            self.fields["scale"] = scale_field(required=True)
            self.columns["scale"] = self.character.stature, "scale"

    def press(self, verb: str, argument: str) -> None:
        rows = list(self.character.picks.all())
        at = next((index for index, row in enumerate(rows) if row.uid == argument), None)
        if verb == "add":
            pick = rules.pick_named(argument) if argument else rules.holding("")
            if pick is None:
                return self.add_error(None, "That is not on offer; choose one of the picks shown.")
            if why_not := rules.why_not_add(tuple(row.as_rule() for row in rows), pick):
                return self.add_error(None, why_not)
            rows.append(Pick(kind=pick.kind, name=pick.name))
        elif at is None:
            return self.add_error(None, "That pick is no longer on the list.")
        elif verb == "remove":
            del rows[at]
        elif verb in ("up", "down"):
            rows.insert(max(at - 1, 0) if verb == "up" else at + 1, rows.pop(at))
        return store.save_list(self.character, rows)

    def counter(self) -> str:
        return f"{len(self.rows)} of {rules.LIST_LENGTH} picked"

    def lines(self) -> list[dict[str, Any]]:
        return [
            {
                "uid": row.uid,
                "slot": slot,
                "label": self[name] if (name := f"label-{row.uid}") in self.fields else None,
            }
            for row, slot in zip(self.rows, self.sheet.slots, strict=True)
        ]

    def empty_slots(self) -> range:
        return range(len(self.rows) + 1, rules.LIST_LENGTH + 1)

    def offers(self) -> dict[str, list[tuple[str, str, bool]]]:
        """Each group of choices: a name, what it means, and whether it can be added now."""

        def offer(picks: Sequence[rules.Pick]) -> list[tuple[str, str, bool]]:
            held = self.sheet.picks
            return [(p.name, guide.MEANINGS[p.name], not rules.why_not_add(held, p)) for p in picks]

        return {
            "attributes": offer(rules.ATTRIBUTES),
            "powers": offer(rules.POWERS),
            "holdings": offer(rules.SUGGESTED_HOLDINGS),
        }


class PossessionsForm(RowsForm):
    kinds = guide.POSSESSION_MEANINGS

    def build(self) -> None:
        self.rows, self.columns = list(self.character.possessions.all()), {}
        for row in self.rows:
            fields = {
                "name": Text(f"Name of the {row.kind}", rules.POSSESSION_NAME_LENGTH),
                "note": Text("Note", rules.POSSESSION_NOTE_LENGTH, rows=2),
                "secret": Toggle("Secret"),
            }
            for column, field in fields.items():
                self.fields[f"{column}-{row.uid}"] = field
                self.columns[f"{column}-{row.uid}"] = row, column

    def press(self, verb: str, argument: str) -> None:
        if verb == "remove":
            self.character.possessions.filter(uid=argument).delete()
        elif verb != "add" or argument not in self.kinds:
            self.add_error(None, "A possession is an artifact, a creature, a shadow or an ally.")
        elif len(self.rows) >= rules.MOST_POSSESSIONS:
            most = rules.MOST_POSSESSIONS
            self.add_error(None, f"A sheet holds {most} possessions at most; remove one first.")
        else:
            self.character.possessions.create(kind=argument)

    def counter(self) -> str:
        return counted(len(self.rows), "possession")

    def lines(self) -> list[dict[str, Any]]:
        return [
            {"uid": row.uid, "kind": row.kind, "examples": guide.POSSESSIONS[row.as_rule().kind]}
            | {column: self[f"{column}-{row.uid}"] for column in ("name", "note", "secret")}
            for row in self.rows
        ]


STEPS = (
    Step(
        "picks",
        "Top Five",
        "What are they famous for? More picks of an Attribute beat fewer; the top two slots "
        "make a Power Advanced.",
        TopFiveForm,
        "characters/pickfive/picks.html",
    ),
    Step(
        "possessions",
        "Possessions",
        "Optional, and they cost no pick. About one of each kind is fair; a whole stable or "
        "armoury is a Holding.",
        PossessionsForm,
        "characters/pickfive/possessions.html",
    ),
)
