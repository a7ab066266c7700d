"""Redis: reaching it, running one of our own, and what every feature does with it."""
