"""A group's seasons: points from its dailies and its planned matches."""
