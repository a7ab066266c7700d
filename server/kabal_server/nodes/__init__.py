"""What any part of a node may use: tasks, logs, metrics, and messages to other nodes."""
