"""What is built from races: the daily, matches and rivals."""
