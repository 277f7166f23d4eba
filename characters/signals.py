"""How the apps above hear of what happens to a character. All run inside the action."""

from django.dispatch import Signal

characters_changed = Signal()  # act, characters: something that other players can see
character_deleted = Signal()  # act, character: sent just before it goes
character_renamed = Signal()  # character, was, knew: the old true name, and who knew it
