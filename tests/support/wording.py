"""The catalogues of words, as they lie on disk."""

import json
from pathlib import Path

import kabal_client

WORDING = Path(kabal_client.__file__).parent / "wording"


def catalogue(language, name):
    return json.loads((WORDING / language / name).read_bytes())
