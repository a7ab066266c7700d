"""The store's own keys. Each floor has a file like this, and docs/storage.md says what all hold."""

PREFIX = "kabal:"
META = "kabal:meta"
NODES = "kabal:nodes"
NOT_IN_BACKUPS = (META, NODES, "kabal:quota:", "kabal:request:")
"""How those keys start."""

turn = "kabal:nodes:turn:{}".format
quota = "kabal:quota:{}:{}".format
request = "kabal:request:{}:{}:{}".format
