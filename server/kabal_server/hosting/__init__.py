"""Running a node: its processes, and bringing its data in and up to date."""
