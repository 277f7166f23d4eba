"""Pages that the GM and the players write, the links between them, and handouts."""
