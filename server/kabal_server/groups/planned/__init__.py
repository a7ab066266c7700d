"""Matches that start by themselves at a set time, and their calendars."""
