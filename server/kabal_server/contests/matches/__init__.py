"""Matches: the table that follows from several races, handicaps, and the champion."""
