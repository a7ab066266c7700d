"""What a race leaves in the store: moves, results and reviews."""
