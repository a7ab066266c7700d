"""What a check-up's reply shows to be wrong. Each fault is one line: what happens, and the cure."""

from collections.abc import Iterator

from yarl import URL

from kabal_protocol.api.checkup import Checkup
from kabal_server.store.health import REMEDIES

_NO_UPGRADE = (
    "The proxy drops websockets, so nobody can play: have it pass on the Upgrade and Connection"
    " headers (nginx: proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection"
    " $http_connection; proxy_http_version 1.1;)"
)
_NO_FORWARDING = (
    "The proxy does not say who is calling, so all players share one address's limits: have it"
    " set X-Forwarded-For (nginx: proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;),"
    " and name it in KABAL_TRUSTED_PROXIES"
)
_NO_SCHEME = (
    "The proxy does not say that players use https, so cookies are not marked Secure: have it set"
    " X-Forwarded-Proto (nginx: proxy_set_header X-Forwarded-Proto $scheme;)"
)


def no_websocket(status: int) -> str:
    return f"{_NO_UPGRADE}. /ws answered {status}"


def changed_host(root: URL) -> str:
    return (
        "The proxy changes the Host header, so browsers are refused: have it pass Host on whole"
        f" (nginx: proxy_set_header Host $http_host;), or start Kabal with --public-url {root}"
    )


def wrong_public_url(root: URL, effect: str) -> str:
    return f"{effect}: start Kabal with --public-url {root}"


def in_forwarding(checkup: Checkup, root: URL) -> Iterator[str]:
    """For a request that has come through a proxy."""
    if checkup.forwarding == "none":
        yield _NO_FORWARDING
    elif checkup.forwarding == "ignored":
        proxy = checkup.proxy or "the proxy's address, which the server's log now names,"
        yield (
            "Forwarded addresses are not trusted, so all players share one address's limits:"
            f" add {proxy} to KABAL_TRUSTED_PROXIES"
        )
    elif root.scheme == "https" and not checkup.origin.startswith("https:"):
        yield _NO_SCHEME


def in_store(checkup: Checkup) -> Iterator[str]:
    lines = {str(code): ": ".join(words) for code, words in REMEDIES.items()}
    for code in checkup.store:
        yield lines.get(code, f"The store has the fault {code}: read the server's log")
