"""The contest form: the GM's, a player's attempt, and a player's answer. Each makes a spec."""
