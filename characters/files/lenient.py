"""Pydantic field types that read values as people type them. Pure."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, model_validator

from rpgtools import limits
from rpgtools.text import UNSTORABLE, could_fit, is_blank, normalized

MOST_KEYS = 200  # in one object


def tidy(text: str) -> str:
    """One line, composed accents, single spaces."""
    return _composed(" ".join(text.split()), limits.LINE)


def _composed(text: str, longest: int) -> str:
    """Normalises the text, unless it is so long that it will be refused anyway."""
    return normalized(text) if could_fit(text, longest) else text


def word(text: str) -> str:
    """The form in which rule words are compared: any letter case, any stray spaces."""
    return tidy(text).casefold()


def by_word(mapping: Mapping[Any, Any]) -> dict[str, Any]:
    """The mapping with its keys as rule words. Two spellings of one key are ambiguous."""
    if len(mapping) > MOST_KEYS:
        raise ValueError(f"an object holds {MOST_KEYS} keys at most")
    found: dict[str, Any] = {}
    for key, value in mapping.items():
        if word(str(key)) in found:
            raise ValueError(f"“{tidy(str(key)):.60}” is given twice; keep one")
        found[word(str(key))] = value
    return found


def _storable(text: str) -> str:
    if UNSTORABLE.search(text):
        raise ValueError("the text holds a character that cannot be stored")
    return text


def _line(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return "" if is_blank(_storable(value)) else tidy(value)


def _paragraphs(longest: int) -> Callable[[str], str]:
    return lambda text: "\n".join(_composed(_storable(text).strip(), longest).splitlines())


def _rule_word(value: Any) -> Any:
    return word(value) if isinstance(value, str) else value


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("a whole number is needed, not true or false")
    return value.strip() if isinstance(value, str) else value


Line = Annotated[str, BeforeValidator(_line)]
Paragraphs = Annotated[str, AfterValidator(_paragraphs(limits.NOTES))]
PageOfText = Annotated[str, AfterValidator(_paragraphs(limits.PAGE))]
Word = Annotated[str, BeforeValidator(_line), AfterValidator(word)]
Whole = Annotated[int, BeforeValidator(_not_a_flag)]  # 3, "3" or 3.0
AnyCase = BeforeValidator(_rule_word)  # annotates an enum or a bool


class Lenient(BaseModel):
    """Takes keys in any letter case and null for "not given", and refuses unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        return {key: value for key, value in by_word(data).items() if value is not None}
