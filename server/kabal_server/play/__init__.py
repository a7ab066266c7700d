"""Rooms, races and moves, and the deals that they are played on."""
