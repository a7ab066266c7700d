"""`kabal play` and `kabal board`: the game in a terminal, on the SDK."""
