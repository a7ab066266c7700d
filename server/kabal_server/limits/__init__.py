"""What one client may ask of a node."""
