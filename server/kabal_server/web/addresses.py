"""Who is calling, and what address a link must have for a friend to open it."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from aiohttp import web

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Reach
from kabal_server.settings import Settings
from kabal_server.web.lan import find_lan

Address = IPv4Address | IPv6Address
LOOPBACK = [ip_network("127.0.0.0/8"), ip_network("::1")]
_HOME_SUFFIXES = (".local", ".lan", ".home", ".internal", ".home.arpa")
_FORWARDING_HEADERS = (
    *("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"),
    *("X-Real-IP", "CF-Connecting-IP", "Via"),
)


@dataclass(frozen=True, slots=True)
class Caller:
    address: str
    """What limits are counted against."""
    origin: str
    """Where the caller's browser thinks it is."""
    links_start: str
    reach: Reach


def caller_of(request: web.BaseRequest, settings: Settings) -> Caller:
    scheme, host = request.scheme, request.host
    if _is_trusted(_address(request.remote or ""), settings):
        scheme = _nearest(request, "X-Forwarded-Proto") or scheme
        host = _nearest(request, "X-Forwarded-Host") or host
    peer, _ = trace_back(request, settings)
    origin = f"{'https' if scheme == 'https' else 'http'}://{host.lower()}"
    links_start = settings.public_url or origin
    # Behind a proxy, the node's own address may be a container's.
    if reach_of(links_start) == "computer" and not (settings.public_url or is_forwarded(request)):
        listening = request.get_extra_info("sockname")
        links_start = (listening and lan_url(settings, listening[1])) or origin
    return Caller(_counted_as(peer), origin, links_start, reach_of(links_start))


def is_forwarded(request: web.BaseRequest) -> bool:
    """By any proxy, trusted or not."""
    return any(header in request.headers for header in _FORWARDING_HEADERS)


def trace_back(request: web.BaseRequest, settings: Settings) -> tuple[Address | None, list[str]]:
    """The nearest address that is no trusted proxy, and those that it claims to forward."""
    peer = _address(request.remote or "")
    hops = ",".join(request.headers.getall("X-Forwarded-For", ())).replace(",", " ").split()
    # Read from our end, since a client can write anything at the far one.
    while hops and _is_trusted(peer, settings):
        peer = _address(hops.pop()) or peer
    return peer, hops


def check_origin(request: web.BaseRequest, caller: Caller, settings: Settings) -> None:
    """Another site's page may not act for a player. Programs send no `Origin`."""
    origin = request.headers.get("Origin", "").lower()
    is_ours = origin.partition("://")[2] == caller.origin.partition("://")[2]
    if origin and not is_ours and origin + settings.base_path != settings.public_url:
        raise Refused(Reason.WRONG_ORIGIN, "behind a proxy, set --public-url")


def reach_of(url: str) -> Reach:
    try:
        host = urlsplit(url).hostname or ""
    except ValueError:
        return "computer"
    if address := _address(host):
        if address.is_loopback or address.is_unspecified:
            return "computer"
        return "anyone" if address.is_global else "wifi"
    if host == "localhost" or host.endswith(".localhost"):
        return "computer"
    return "wifi" if "." not in host or host.endswith(_HOME_SUFFIXES) else "anyone"


def lan_url(settings: Settings, port: int) -> str | None:
    """This machine as others on its network reach it, if it listens to them."""
    if not listens_everywhere(settings) or not (address := find_lan().address):
        return None
    is_heard = ":" in settings.listen_on or ":" not in address
    return url_at(address, port) if is_heard else None


def listens_everywhere(settings: Settings) -> bool:
    listening = _address(settings.listen_on)
    return listening is not None and listening.is_unspecified


def url_at(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _address(text: str) -> Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped if isinstance(address, IPv6Address) else None) or address


def _is_trusted(peer: Address | None, settings: Settings) -> bool:
    # Kabal speaks no TLS, so an https address means that a proxy stands in front.
    has_proxy = (settings.public_url or "").startswith("https:")
    proxies = settings.trusted_proxies or (LOOPBACK if has_proxy else [])
    return peer is not None and any(peer in network for network in proxies)


def _nearest(request: web.BaseRequest, header: str) -> str:
    return request.headers.get(header, "").rpartition(",")[2].strip()


def _counted_as(peer: Address | None) -> str:
    # One home or phone has a whole IPv6 network to choose from.
    if isinstance(peer, IPv6Address):
        return str(ip_network((int(peer), 64), strict=False)) if int(peer) >> 64 else str(peer)
    return str(peer)
