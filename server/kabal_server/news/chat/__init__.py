"""Posts in a group's chat."""
