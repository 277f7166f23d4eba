"""Arabian Knights characters, as pure functions over frozen values.

The game is "Adventures in the City of Al-Haran", from The Hopeless Gamer and the RPGnet wiki.
"""
