"""Scenes that the GM prepares. No player learns of one until it is started."""
