"""Every setting, with its reason. Each is also a `KABAL_…` variable."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

import platformdirs
from pydantic import (
    Field,
    IPvAnyNetwork,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from yarl import URL

from kabal_protocol.typed import trimmed

DAY = 24 * 60 * 60
_PORT = 8080
_OWN_PATHS = {"api", "assets", "ws", "r", "tv", "ghost", "healthz", "readyz", "metrics"}
"""With one of these in the public URL, a request or a link could be read in two ways."""


class SetupError(Exception):
    """Something that the host must put right, in one line that says how."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="KABAL_",
        env_ignore_empty=True,
        frozen=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
    )

    host: str = "127.0.0.1"
    """The address to listen on. Only this computer can play until the host says otherwise."""
    port: Annotated[int, Field(ge=0, le=65535)] = _PORT
    """0 takes any free port."""
    lan: bool = False
    """Listen on every IPv4 and IPv6 address, so that friends on the same Wi-Fi can play."""
    share: bool = False
    """Reach friends far away through `cloudflared`, at an address that lasts for this run."""
    public_url: str | None = None
    """What links start with, behind a proxy or a tunnel. It may have a path."""
    private: bool = False
    """Only those with the invitation can play or see anything. It stays so until set to `off`."""
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode] = []
    """Addresses or networks, with commas between, whose `X-Forwarded-…` headers are believed.
    With none, an https public URL trusts loopback."""
    push_origins: Annotated[list[str], NoDecode] = []
    """Origins, with commas between, that pushes may go to besides the browsers' own services."""
    workers: Annotated[int, Field(ge=1, le=256)] = 1
    """Nodes on this machine that share the port. One node uses one core."""
    log_format: Literal["text", "json"] = "text"
    """`json` writes one object a line, for a log collector."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    """`info` has a line for each race; `warning` only what may need the operator."""
    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("kabal"))
    """Where the backups are, and the embedded store's data."""
    redis_url: Annotated[str | None, Field(repr=False)] = None
    """An outside Redis, Sentinel or cluster, in place of the embedded store."""
    fsync: Literal["always", "everysec"] = "always"
    """For the embedded store. Only `always` keeps every move through a power cut."""
    backups_kept: Annotated[int, Field(ge=0, le=1000)] = 7
    """Daily backups, and as many of each other kind. 0 takes none unasked."""
    shards: Annotated[int, Field(ge=1, le=256)] = 16
    """Read at first start only. More shards spread further over a cluster, and batch less."""

    countdown_seconds: Annotated[float, Field(ge=0, le=600)] = 3
    """Long enough to look up from the lobby."""
    min_ranked_seconds: NonNegativeFloat = 15
    """No person wins faster, so a quicker race or win reaches no board."""
    timezone: ZoneInfo = ZoneInfo("UTC")
    """The daily deal turns at midnight here. A new store takes the machine's, and keeps it."""
    stand_in_seconds: NonNegativeFloat = 15
    """How long the host may be away before another stands in. A reload takes far less."""
    latecomer_seconds: Annotated[float, Field(ge=0, le=1800)] = 120
    """How long a scheduled match waits in an empty room for the first member to come."""
    match_pause_seconds: Annotated[float, Field(ge=0, le=600)] = 15
    """Between the races of a scheduled match or a party: long enough to read the standings."""
    first_move_seconds: PositiveFloat = 45
    """In a match: how long a race stays open only for players who have not moved."""
    pool_size: NonNegativeInt = 120
    """Deals kept ready of the grade and draw that is asked for most.

    Other kinds get their share of that, and at least an eighth. With 0, each is made when wanted.
    """
    review_seconds: PositiveFloat = 3
    """CPU time for one review. A node works on one review at a time."""

    commit_linger_ms: NonNegativeFloat = 8
    """How long a busy node gathers moves before storing them. A quiet node does not wait."""
    progress_hz: PositiveFloat = 4
    """Progress frames a second in a room. Past 250 sockets a node sends fewer, down to one."""
    lease_seconds: PositiveFloat = 10
    """A node that is silent for this long is dead, and its players are shown as away."""
    heartbeat_seconds: PositiveFloat = 5
    """Keeps proxies from closing a quiet socket. Six unanswered beats close it."""

    rate_limits: bool = True
    """`off` lifts the limits on rates and counts for an address or a player, for load tests."""
    max_frame_bytes: Annotated[int, Field(ge=1024)] = 8192
    """The largest request is a pasted deck with comments."""
    max_frame_depth: Annotated[int, Field(ge=2, le=32)] = 4
    """No request nests deeper than two levels."""
    messages_per_second: PositiveInt = 100
    """Over three times a held key's repeat rate. A faster client is read more slowly."""
    message_burst: PositiveInt = 600
    """Room for a whole game that is resent after a lost connection."""
    flood_seconds: PositiveFloat = 30
    """A client that has been slowed for this long without a pause is closed."""
    max_moves: PositiveInt = 5000
    """Moves in one attempt. A win takes about 150."""
    max_send_buffer_bytes: PositiveInt = 1_048_576
    """Bytes that may wait for a slow reader: about 30 states of the largest room."""
    max_watchers: NonNegativeInt = 200
    """Watchers in one room. Each is listed in every state of the room."""
    max_tvs: NonNegativeInt = 50
    """TVs that show one room: one for every floor of an office, and its home workers."""
    connections_per_address: PositiveInt = 500
    """On one node. A school shares one address."""
    request_wait_seconds: PositiveFloat = 10
    """How long an HTTP request waits for its address's share of the node, before `too_fast`."""
    players_per_address: PositiveInt = 600
    """New players in an hour: twenty school classes."""
    rooms_per_player: PositiveInt = 120
    """New rooms in an hour, with practice games and daily attempts. A rematch needs none."""
    races_per_player: PositiveInt = 600
    """Starts, rematch votes and practice records in an hour: one every six seconds."""
    guesses_per_address: PositiveInt = 200
    """Wrong room codes and links in ten minutes: a class's typing, but no search of the codes."""
    reviews_per_player: PositiveInt = 20
    """New reviews in ten minutes: more than a player can finish games."""
    ways_back_per_address: PositiveInt = 120
    """Requests to the operator for a way back in a day: a class may each ask three times."""
    renames_per_player: PositiveInt = 20
    """New names in an hour."""
    downloads_per_address: PositiveInt = 120
    """Whole boards and copies of a player's data in an hour: a class of 40 may each take three."""
    reviews_waiting: PositiveInt = 12
    """Reviews that may wait on one node, so that none waits for as long as a minute."""

    max_group_members: PositiveInt = 200
    """A large office. Every member is listed on the group's page."""
    groups_per_player: PositiveInt = 20
    """More than a player can follow, and a bound on what one player can make us keep."""

    idle_room_seconds: PositiveInt = DAY
    """A room in which nothing happens lasts this long, so a link can be sent in the morning."""
    erase_seconds: PositiveFloat = 60 * 60
    """Redis's append-only file loses a deleted or replaced name within this long."""
    unused_guest_seconds: PositiveInt = 30 * DAY
    """A player who has never raced or joined a group is forgotten after this long away."""
    abandoned_practice_seconds: PositiveInt = 7 * DAY
    """The replay of a practice game with no move lasts this long."""

    @property
    def listen_on(self) -> str:
        return "::" if self.lan else self.host

    @property
    def base_path(self) -> str:
        """Such as `/kabal`, or empty where Kabal has a host name to itself."""
        return urlsplit(self.public_url).path if self.public_url else ""

    @field_validator("host", "public_url", mode="before")
    @classmethod
    def _trim(cls, value: object) -> object:
        return trimmed(value) if isinstance(value, str) else value

    @field_validator("log_format", "log_level", "fsync", mode="before")
    @classmethod
    def _in_any_case(cls, word: object) -> object:
        return trimmed(word).lower() if isinstance(word, str) else word

    @field_validator("timezone", mode="before")
    @classmethod
    def _zone_in_any_case(cls, name: object) -> object:
        if not isinstance(name, str):
            return name
        zones = {zone.lower(): zone for zone in available_timezones()}
        return zones.get(trimmed(name).lower(), trimmed(name))

    @field_validator("redis_url")
    @classmethod
    def _scheme_in_any_case(cls, url: str | None) -> str | None:
        return url and re.sub(r"^[\w+]+:", lambda scheme: scheme[0].lower(), url)

    @field_validator("port", mode="before")
    @classmethod
    def _ignore_a_services_address(cls, port: object) -> object:
        # Kubernetes sets KABAL_PORT=tcp://… wherever a service is named kabal.
        return _PORT if str(port).startswith("tcp://") else port

    @field_validator("public_url")
    @classmethod
    def _is_an_address(cls, text: str | None) -> str | None:
        if not text:
            return None
        url = URL(text)
        if url.scheme not in ("http", "https") or not url.host or re.search(r"\s", text):
            raise ValueError("write it like https://kabal.example.org")
        if url.query_string or url.user:
            raise ValueError("players' links start with it, so leave out any password or query")
        path = url.raw_path.rstrip("/")
        if not re.fullmatch(r"(/[\w~.-]+){0,8}", path) or len(path) > 100:
            raise ValueError("keep its path to 100 of a-z, A-Z, 0-9 and _~.- in at most 8 parts")
        if taken := _OWN_PATHS.intersection(path.lower().split("/")):
            raise ValueError(f"Kabal uses /{min(taken)} itself, so choose another path")
        return f"{url.origin()}{path}"

    @field_validator("push_origins")
    @classmethod
    def _are_origins(cls, texts: list[str]) -> list[str]:
        urls = [*map(URL, texts)]
        if any(it.scheme not in ("http", "https") or not it.host or it.path != "/" for it in urls):
            raise ValueError("write each like https://push.example.org, with no path")
        return [str(url.origin()) for url in urls]

    @field_validator("trusted_proxies", "push_origins", mode="before")
    @classmethod
    def _split_at_commas(cls, listed: object) -> object:
        return listed.replace(",", " ").split() if isinstance(listed, str) else listed


def read_settings(**flags: Any) -> Settings:
    """The settings from the flags that were given, then the environment."""
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**given)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        source = f"--{name.replace('_', '-')}" if name in given else f"KABAL_{name.upper()}"
        cause = fault["msg"].removeprefix("Value error, ")
        if name == "timezone":
            cause = "name a time zone, such as Europe/Oslo"
        without_password = re.sub(r"(?<=//).*@", "***@", repr(fault["input"]))
        raise SetupError(f"{source} cannot be {without_password}: {cause}") from None
