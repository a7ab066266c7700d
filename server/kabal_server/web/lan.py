"""Which of this machine's addresses a phone on the same Wi-Fi can reach."""

import platform
import socket
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from ipaddress import ip_address, ip_network

import psutil

# The names that VPNs, containers and virtual machines give their interfaces.
_VIRTUAL = (
    *("tun", "tap", "utun", "wg", "ppp", "ipsec", "tailscale", "zt", "nordlynx", "cscotun", "gpd"),
    *("docker", "br-", "veth", "virbr", "vboxnet", "vmnet", "lxc", "lxd", "podman", "cni"),
    *("bridge1", "lo"),
)
_VPN_NETWORK = ip_network("100.64.0.0/10")
_FRESH_SECONDS = 10  # A laptop changes networks while Kabal runs.

_BEHIND_WSL = (
    "Phones cannot reach into WSL 2's own network. Put networkingMode=mirrored under [wsl2] in"
    " %UserProfile%\\.wslconfig, run `wsl --shutdown`, and open the port in the Hyper-V firewall."
)
_NO_NETWORK = "This computer is on no Wi-Fi or cable, so friends cannot reach it yet."
_BESIDE_VPN = "A VPN is on. If phones cannot connect, have it allow the local network."


@dataclass(frozen=True, slots=True)
class Interface:
    name: str
    address: str
    is_point_to_point: bool = False

    @property
    def is_virtual(self) -> bool:
        is_vpn = self.is_point_to_point or ip_address(self.address) in _VPN_NETWORK
        return is_vpn or self.name.lower().startswith(_VIRTUAL)


@dataclass(frozen=True, slots=True)
class Lan:
    address: str | None
    advice: str | None = None


def find_lan() -> Lan:
    return _find(int(time.monotonic() / _FRESH_SECONDS))


def choose(interfaces: list[Interface], outgoing: str | None, *, is_behind_wsl: bool) -> Lan:
    """`outgoing` is the address from which this machine reaches the internet."""
    if is_behind_wsl:
        return Lan(None, _BEHIND_WSL)
    real = [each.address for each in interfaces if not each.is_virtual]
    if not real:
        return Lan(None, _NO_NETWORK)
    best = min(real, key=lambda address: (address != outgoing, ":" in address))
    return Lan(best, _BESIDE_VPN if outgoing and outgoing not in real else None)


@lru_cache(maxsize=1)
def _find(_period: int) -> Lan:
    return choose(_interfaces(), _outgoing(), is_behind_wsl=_is_behind_wsl())


def _interfaces() -> list[Interface]:
    try:
        states, addresses = psutil.net_if_stats(), psutil.net_if_addrs()
    except OSError:  # A sandbox may forbid listing them.
        return [Interface("", outgoing)] if (outgoing := _outgoing()) else []
    return [
        Interface(name, each.address, "pointopoint" in state.flags)
        for name, state in states.items()
        for each in addresses.get(name, ())
        if state.isup and each.family in (socket.AF_INET, socket.AF_INET6)
        if not ((address := ip_address(each.address)).is_loopback or address.is_link_local)
    ]


def _outgoing() -> str | None:
    # Connecting a datagram socket sends nothing, but has the system choose a route.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


@cache
def _is_behind_wsl() -> bool:
    if "microsoft-standard" not in platform.release():
        return False
    try:
        asked = subprocess.run(["wslinfo", "--networking-mode"], capture_output=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return True  # Older than the other modes.
    return asked.stdout.strip() not in (b"mirrored", b"bridged")
