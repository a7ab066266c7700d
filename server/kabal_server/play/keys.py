"""The keys of play that lie in no room's shard."""

NOT_IN_BACKUPS = ("kabal:pool:",)  # A restored pool could deal a known deal again.

pool = "kabal:pool:{}".format
played = "kabal:played:{}".format
channel = "kabal:mail:{}".format  # A pub/sub channel, not a key.
