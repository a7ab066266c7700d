"""The time zone in which the day turns. It belongs to the data, and moves with it."""

from contextlib import suppress
from zoneinfo import ZoneInfo

import tzlocal

from kabal_server.settings import Settings


def machine_zone() -> str:
    """UTC on a machine whose zone has no name."""
    with suppress(LookupError, OSError, ValueError):
        return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    return "UTC"


def with_zone(settings: Settings, stored: str) -> Settings:
    """The settings with the data's own zone, unless the host has set one."""
    if "timezone" in settings.model_fields_set:
        return settings
    return settings.model_copy(update={"timezone": ZoneInfo(stored)})
