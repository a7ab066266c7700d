"""`kabal verify`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer


def verify(
    file: Annotated[Path, typer.Argument(help="A saved /api/races/ID reply. - is standard input.")],
) -> None:
    """Check a race offline: its commitment, deal, moves, times and places."""
    try:
        print(_verdict_on(sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes()))
    except (OSError, ValueError) as fault:
        cause = fault.strerror if isinstance(fault, OSError) else fault
        print(f"{file}: {cause}", file=sys.stderr)
        raise typer.Exit(1) from None


def _verdict_on(saved: bytes) -> str:
    from pydantic import ValidationError

    from kabal_protocol.verify import SavedRace, verify_race
    from kabal_protocol.wire.frames import first_fault

    try:
        fields = json.loads(saved)
    except (ValueError, RecursionError) as fault:
        raise ValueError(f"this is not JSON ({fault}); save the reply as it is") from None
    if isinstance(fields, dict) and isinstance(fields.get("format"), int) and fields["format"] > 1:
        raise ValueError("this race was saved by a newer Kabal: upgrade to check it")
    try:
        race = SavedRace.model_validate(fields)
    except ValidationError as error:
        raise ValueError(f"this is not a saved race ({first_fault(error)})") from None
    verify_race(race)
    return "Verified: the commitment, the deal, every move, the times and the places."
