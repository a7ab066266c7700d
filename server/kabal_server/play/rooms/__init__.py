"""Rooms: their life as pure transitions, and how a change is stored."""
