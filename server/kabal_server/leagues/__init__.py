"""What makes a group a league: seasons, and matches that start by themselves."""
