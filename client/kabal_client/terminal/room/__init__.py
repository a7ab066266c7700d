"""A room between races: who is here, the next race and the last results."""
