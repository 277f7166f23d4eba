"""Contests in every system: from a form to a `ContestSpec`, and from there to the log."""
