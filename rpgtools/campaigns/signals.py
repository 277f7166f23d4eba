"""How the apps above hear of what happens here. All but `committed` run inside the action."""

from django.dispatch import Signal

campaign_created = Signal()  # campaign
session_ended = Signal()  # act, session
scene_started = Signal()  # act
leaving_side_scene = Signal()  # act, seat: sent from within the scene, while they are still in it
closing_side_scene = Signal()  # act: likewise
to_relay = Signal()  # act, logged, touched: at the end of an action, if the campaign `is_relayed`
seat_changed = Signal()  # act, seat: it was removed, or has a new role or link
user_merged = Signal()  # guest, user: a guest signed in, and what they own should follow
committed = Signal()  # campaign_id: something durable changed
