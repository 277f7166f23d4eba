"""How entries read: a roll's card, the notes on it, and whose good news it is."""
