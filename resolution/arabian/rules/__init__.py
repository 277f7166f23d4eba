"""How Arabian Knights is played: pools, dice, odds, recovery and harm. No Django here."""
