"""Looking at an ended race again, for whoever may see its cards."""
