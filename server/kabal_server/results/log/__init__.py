"""Every ended race and match, and every deletion, in the order of counting."""
