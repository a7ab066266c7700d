"""A running race, played or watched."""
