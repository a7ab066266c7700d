"""Challenges that players make for each other."""
