"""For tests of the contest form itself. To set a contest up, use `Table.contest` and its kin."""

from resolution.contests.system_forms import TERMS, as_form_data


def contest_form(who=(), terms=None, sides=None, **shared):
    """What a browser sends, by field. For a player, `who` is theirs, then any opponent."""
    chosen = {
        "who": [character.uid for character in who],
        "actor": [character.uid for character in who[:1]],
        "against": [character.public_uid for character in who[1:2]],
        "audience": "table",
    }
    data = as_form_data(chosen | shared) | as_form_data(terms or {}, TERMS)
    for character, values in (sides or {}).items():
        data |= as_form_data(values, character.uid)
    return data
