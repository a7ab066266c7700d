"""Practice with no room: the client holds the deal, plays alone, and hands in its record."""
