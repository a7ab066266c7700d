"""What any part of a process may use: tasks, logs and metrics."""
