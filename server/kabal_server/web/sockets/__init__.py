"""What a node does for the websockets that it holds."""
