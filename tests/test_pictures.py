"""Every PNG in the repository is one that a strict reader accepts."""

import os
import shutil
import struct
import subprocess
import zlib
from pathlib import Path

import pytest

from tests.support.apt import apt_install

ROOT = Path(__file__).parent.parent
if not (ROOT / ".git").exists():
    pytest.skip("git lists the pictures, and this is no clone", allow_module_level=True)

LISTED = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "*.png"]
PICTURES = subprocess.check_output(LISTED, cwd=ROOT, text=True).splitlines()
SIGNATURE = b"\x89PNG\r\n\x1a\n"
PALETTE = 3
CHANNELS = {0: 1, 2: 3, PALETTE: 1, 4: 2, 6: 4}


def chunks_of(png):
    """The data of each kind of chunk, joined."""
    assert png.startswith(SIGNATURE)
    chunks, at = {}, len(SIGNATURE)
    while at < len(png):
        size, kind = struct.unpack_from(">I4s", png, at)
        chunks[kind] = chunks.get(kind, b"") + png[at + 8 : at + 8 + size]
        at += size + 12
    return chunks


def paeth(left, up, corner):
    guess = left + up - corner
    return min((left, up, corner), key=lambda near: abs(guess - near))


FILTERS = {
    1: lambda left, up, corner: left,
    2: lambda left, up, corner: up,
    3: lambda left, up, corner: (left + up) // 2,
    4: paeth,
}


def decode(png):
    """By hand, since pngcheck reads no pixel and most readers paint a stray index black."""
    chunks = chunks_of(png)
    width, height, depth, colours, _, _, interlaced = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
    assert not interlaced
    bits = depth * CHANNELS[colours]
    step, length = max(1, bits // 8), (width * bits + 7) // 8
    data = zlib.decompress(chunks[b"IDAT"])
    assert len(data) == height * (length + 1), "not one whole row for each line"
    above = bytes(step + length)
    for start in range(0, len(data), length + 1):
        row = bytearray(step) + data[start + 1 : start + 1 + length]
        if data[start]:
            predict = FILTERS[data[start]]
            for at in range(step, len(row)):
                row[at] = (row[at] + predict(row[at - step], above[at], above[at - step])) % 256
        if colours == PALETTE:
            shifts = range(8 - depth, -1, -depth)
            indices = [(byte >> shift) % 2**depth for byte in row[step:] for shift in shifts]
            assert max(indices[:width]) < len(chunks[b"PLTE"]) // 3, "an index outside the palette"
        above = row


@pytest.mark.parametrize("picture", PICTURES)
def test_every_pixel_has_a_colour(picture):
    decode((ROOT / picture).read_bytes())


def test_a_pixel_outside_the_palette_is_found():
    def two_pixels(row):
        header = struct.pack(">IIBBBBB", 2, 1, 8, PALETTE, 0, 0, 0)
        chunks = {b"IHDR": header, b"PLTE": bytes(2 * 3), b"IDAT": zlib.compress(bytes(row))}
        return SIGNATURE + b"".join(
            struct.pack(">I", len(data)) + kind + data + zlib.crc32(kind + data).to_bytes(4)
            for kind, data in chunks.items()
        )

    decode(two_pixels([0, 1, 1]))
    with pytest.raises(AssertionError, match="outside the palette"):
        decode(two_pixels([1, 1, 1]))  # This filter adds the pixel on the left.


def test_pngcheck_accepts_them_all():
    if not shutil.which("pngcheck"):
        apt_install("pngcheck")
    if not shutil.which("pngcheck") and os.environ.get("CI") != "true":
        pytest.skip("install pngcheck")
    checked = subprocess.run(["pngcheck", *PICTURES], cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
    assert "OK: docs/race.png" in checked.stdout
