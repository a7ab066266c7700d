"""Every PNG in the repository is one that a strict reader accepts."""

import subprocess
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parent.parent
if not (ROOT / ".git").exists():
    pytest.skip("git lists the pictures, and this is no clone", allow_module_level=True)

LISTED = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "*.png"]
PICTURES = subprocess.check_output(LISTED, cwd=ROOT, text=True).splitlines()


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_whole_and_every_pixel_has_a_colour(name):
    with Image.open(ROOT / name, formats=["PNG"]) as picture:
        picture.verify()
    with Image.open(ROOT / name) as picture:
        picture.load()
        # Most readers paint a stray index black, and a strict one refuses the picture.
        if picture.mode == "P":
            assert picture.getextrema()[1] < len(picture.getpalette()) // 3
