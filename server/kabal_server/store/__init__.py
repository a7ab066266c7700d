"""Redis: reaching it, running one of our own, and spelling its keys."""
