"""What follows from ended races: the log, the boards and replays."""
