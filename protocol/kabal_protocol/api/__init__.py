"""What the HTTP API takes and gives. docs/api.md explains it."""
