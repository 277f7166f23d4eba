"""Relays a campaign's log to Discord channels, by webhooks.

An action only notes which entries need looking at (`queueing`). Later a courier reads each one as
it then stands (`wording`), and posts, edits or deletes until the channel agrees (`delivering`).
"""
