"""Starting, serving and supervising processes."""
