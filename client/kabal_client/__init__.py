"""The Python SDK for Kabal. The names exported here are public; submodules are not."""

from kabal_client.api import Api, open_api
from kabal_client.player import Player, connect
from kabal_protocol.reasons import Refused

__all__ = ["Api", "Player", "Refused", "connect", "open_api"]
