"""What stands around every route: the origin check, coded errors and security headers."""

import logging

from aiohttp import web
from aiohttp.typedefs import Handler

from kabal_protocol.api.basics import ApiError
from kabal_protocol.reasons import Reason, Refused
from kabal_server.runtime import metrics
from kabal_server.runtime.open_files import is_out_of_files
from kabal_server.store import STORE_FAULTS
from kabal_server.web.addresses import check_origin
from kabal_server.web.calls import Call, as_json

log = logging.getLogger(__name__)

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # A room's or a group's link is its key.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
_STATUSES = {
    401: {Reason.BAD_TOKEN},
    403: {
        *(Reason.BANNED, Reason.WRONG_ORIGIN, Reason.DEAL_STILL_SECRET),
        *(Reason.NOT_OWNER, Reason.NOT_IN_GROUP, Reason.REMOVED),
        *(Reason.NOT_INVITED, Reason.NOT_OPERATOR),
    },
    404: {Reason.NOT_FOUND, Reason.NO_SEAT, Reason.BAD_LINK}
    | {reason for reason in Reason if reason.startswith("no_such_")},
    429: {reason for reason in Reason if reason.startswith("too_")},
    500: {Reason.SERVER_FAULT},
    503: {Reason.BUSY, Reason.STORE_AWAY},
}
_STATUS_OF: dict[str, int] = {
    reason: status for status, reasons in _STATUSES.items() for reason in reasons
}


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        if request.method not in ("GET", "HEAD"):
            call = Call.of(request)
            check_origin(request, call.caller, call.floors.settings)
        return await handler(request)
    except Refused as refusal:
        return error_reply(refusal)
    except STORE_FAULTS:
        return error_reply(Refused(Reason.STORE_AWAY))
    except web.HTTPClientError as error:
        reason = Reason.NOT_FOUND if error.status == 404 else Reason.BAD_MESSAGE
        return error_reply(Refused(reason, error.reason), error.status)
    except (web.HTTPException, ConnectionError):
        raise
    except Exception:
        # The route's pattern, since a path can hold a room's or a group's key.
        resource = request.match_info.route.resource
        log.exception("A request to %s failed", resource.canonical if resource else "no route")
        return error_reply(Refused(Reason.SERVER_FAULT))


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["X-Robots-Tag"] = "noindex"
    if is_out_of_files(request.transport):
        response.force_close()
        response.headers["Connection"] = "close"
    response.headers.update(_SECURITY_HEADERS)
    # Browsers complain of this header wherever they do not trust the connection.
    if not Call.of(request).caller.origin.startswith("https:"):
        del response.headers["Cross-Origin-Opener-Policy"]
    response.headers.setdefault("Cache-Control", "no-store")


def error_reply(refusal: Refused, status: int | None = None) -> web.Response:
    metrics.REFUSALS.labels(refusal.reason).inc()
    error = ApiError(reason=refusal.reason, detail=refusal.detail, causes=refusal.causes)
    return as_json(error, status or _STATUS_OF.get(refusal.reason, 400))
