"""A player as a whole: their page and statistics, a new name, and their data."""
