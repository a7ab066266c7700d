"""The ways in: HTTP routes and websockets."""
