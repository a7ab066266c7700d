"""A rival at any hour: a recorded run near the player's pace, or else a bot at it."""
