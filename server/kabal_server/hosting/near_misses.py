"""Variables that look like a setting and are none."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches

from kabal_server.settings import Settings

# Kubernetes and Docker's links set these for any service whose name starts with "kabal".
_FROM_A_PLATFORM = re.compile(r"(.*_)?(SERVICE_(HOST|PORT.*)|PORT(_\d+_.*)?)")


def near_misses() -> Iterator[str]:
    """A line for each. They stop nothing, since the variable may be another program's."""
    settings = [name.upper() for name in Settings.model_fields]
    for variable in sorted(os.environ):
        prefix, _, name = variable.upper().partition("_")
        if prefix != "KABAL" or name in settings or _FROM_A_PLATFORM.fullmatch(name):
            continue
        if meant := get_close_matches(name, settings, n=1, cutoff=0.75):
            yield f"{variable} is not a setting, and is ignored. Did you mean KABAL_{meant[0]}?"
