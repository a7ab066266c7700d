"""Players, and their ways to sign in."""

from kabal_client.api.calls import Calls
from kabal_protocol.api.basics import Me, SignedIn
from kabal_protocol.api.home import HomePage
from kabal_protocol.api.players import (
    Devices,
    MyData,
    PastRaces,
    PersonalLink,
    PlayerPage,
    RivalChoice,
)
from kabal_protocol.api.statistics import Stats
from kabal_protocol.api.ways_back import Answer, Asked, NameLookup, ShortCode
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.typed import link_in


class PlayerCalls(Calls):
    async def sign_up(self, name: str, *, bot: bool = False) -> SignedIn:
        """A new player. Pass the token to `connect` or `open_api`."""
        return await self._call("POST", self._url("players"), SignedIn, name=name, bot=bot)

    async def unfinished_game(self) -> str | None:
        """The code of the room where this player has a game to finish, such as a paused one."""
        return (await self._call("GET", self._url("home"), HomePage)).game

    async def player(self, player: str) -> PlayerPage:
        """What anyone may see of a player."""
        return await self._call("GET", self._url("players", player), PlayerPage)

    async def player_races(self, player: str, offset: int = 0) -> PastRaces:
        """A player's ended races, 20 at a time."""
        url = self._url("players", player, "races", offset=offset)
        return await self._call("GET", url, PastRaces)

    async def player_stats(self, player: str) -> Stats:
        """A player's statistics over every kind of game, ranked or not."""
        return await self._call("GET", self._url("players", player, "stats"), Stats)

    async def my_name(self) -> str:
        """This player's name as it is now. Refused for one who is banned, signed out or deleted."""
        me = await self._call("GET", self._url("me"), Me)
        if me.player is None:
            raise Refused(Reason.BANNED if me.banned else Reason.BAD_TOKEN)
        return me.player.name

    async def rename(self, name: str) -> str:
        """Change this player's name, and return it as it is kept."""
        return (await self._call("PATCH", self._url("me"), SignedIn, name=name)).name

    async def offers_runs(self) -> bool:
        """Whether others may get this player's recorded wins as their rival."""
        return (await self._call("GET", self._url("me", "rival"), RivalChoice)).offer_runs

    async def offer_runs(self, offer: bool) -> None:
        """Whether others may get the player's recorded wins as their rival. At first they may."""
        await self._call("PUT", self._url("me", "rival"), RivalChoice, offer_runs=offer)

    async def devices(self) -> Devices:
        """How many devices are signed in as this player."""
        return await self._call("GET", self._url("me", "devices"), Devices)

    async def sign_out_others(self) -> None:
        """Stop every other token of this player. The personal link stays."""
        await self._call("DELETE", self._url("me", "devices"), Devices)

    async def make_link(self) -> str:
        """A new personal link, in place of any earlier one. Keep it secret."""
        return (await self._call("POST", self._url("me", "link"), PersonalLink)).url

    async def revoke_link(self) -> None:
        """Turn off the personal link."""
        await self._call("DELETE", self._url("me", "link"), Devices)

    async def make_code(self) -> ShortCode:
        """For `redeem_link` on another device. It works once, and replaces any earlier one."""
        return await self._call("POST", self._url("me", "code"), ShortCode)

    async def is_name_known(self, name: str) -> bool:
        """Whether a person has this name."""
        return (await self._call("POST", self._url("names"), NameLookup, name=name)).known

    async def ask_way_back(self, name: str) -> Asked:
        """Ask the operator for the player of this name. `way_back` fetches the answer."""
        return await self._call("POST", self._url("way-back"), Asked, name=name)

    async def way_back(self, secret: str) -> Answer:
        """The operator's answer so far, which has a token once it is yes."""
        return await self._call("POST", self._url("way-back", "answer"), Answer, secret=secret)

    async def redeem_link(self, link: str) -> SignedIn:
        """A personal link's or a code's player, with a new token for `connect` or `open_api`."""
        secret = link_in(link).rpartition("#")[2] if "#" in link else link
        return await self._call("POST", self._url("link"), SignedIn, secret=secret)

    async def my_data(self) -> MyData:
        """All that is kept of this player."""
        return await self._call("GET", self._url("me", "data"), MyData)

    async def delete_me(self) -> None:
        """Delete this player, for good."""
        await self._call("DELETE", self._url("me"), Me)
