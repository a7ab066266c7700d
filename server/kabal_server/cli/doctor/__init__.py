"""`kabal doctor`: trying a server from outside, as a player's browser would."""
