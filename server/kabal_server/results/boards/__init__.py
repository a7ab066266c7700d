"""Boards, ratings and histories: all that follows from the log of ended races."""
