"""A server's process: starting it, wiring it, and how it knows of the others."""
