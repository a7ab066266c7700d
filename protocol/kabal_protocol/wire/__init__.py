"""What travels over the websocket. docs/protocol.md explains it."""
