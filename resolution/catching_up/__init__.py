"""Coming back to the table: what is new, what waits, and the story so far."""
