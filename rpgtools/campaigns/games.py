"""The systems that a campaign can play. Each registers itself when its app is ready."""

from dataclasses import dataclass

from django.http import Http404


@dataclass(frozen=True)
class Game:
    key: str
    name: str
    feel: str  # what it is like to play, in a line or two
    credit: str
    open_sheets: bool  # the default for new campaigns
    has_dice: bool = True
    tools: tuple[tuple[str, str], ...] = ()  # pages that need no campaign: label and URL name

    @property
    def stylesheet(self) -> str:
        return f"characters/{self.key}/system.css"


_games: dict[str, Game] = {}


def register(game: Game) -> None:
    _games[game.key] = game


def all_games() -> list[Game]:
    return list(_games.values())


def get(key: str) -> Game:
    return _games[key]


def get_or_404(key: str) -> Game:
    if key not in _games:
        raise Http404
    return _games[key]
