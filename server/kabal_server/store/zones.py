"""The time zone in which the day turns. It belongs to the data, and moves with it."""

from contextlib import suppress
from zoneinfo import ZoneInfo

import tzlocal


def machine_zone() -> str:
    """UTC on a machine whose zone has no name."""
    with suppress(LookupError, OSError, ValueError):
        return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    return "UTC"
