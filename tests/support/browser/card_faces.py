"""Reads cards from a screenshot, since on the page a face is only a part of a bitmap."""

from math import ceil
from urllib.request import urlopen

from PIL import ImageChops, ImageOps

from tests.support.browser.pixels import contrast, luminance, picture

_RANK, _SUIT = (0.06, 0.5), (0.62, 0.94)
"""From where to where across a card each one lies."""

_IS_ON_TOP = """(card, [x, y]) => {
    const {left, top} = card.getBoundingClientRect();
    return card === document.elementFromPoint(
        left + x / devicePixelRatio, top + y / devicePixelRatio);
}"""
_BACKGROUND = """card => {
    const {backgroundImage, backgroundPosition} = getComputedStyle(card);
    return [backgroundImage.slice(5, -2), ...backgroundPosition.split(" ").map(parseFloat)];
}"""


async def indices(seat, names):
    """Each card's rank and suit: `height` of the ink, `contrast`, and whether it is all `clear`."""
    faces, ratio = await _faces(seat, names)
    return [
        [await _sign(seat.card(name), face, ratio, *across) for across in (_RANK, _SUIT)]
        for name, face in zip(names, faces, strict=True)
    ]


async def blur(seat, name):
    """The most that a pixel on the screen differs from its own in the sheet, from 0 to 255.

    A bitmap that is stretched, or shifted by part of a pixel, differs at every edge.
    """
    (face,), _ = await _faces(seat, [name])
    data_url, across, down = await seat.card(name).evaluate(_BACKGROUND)
    sheet = picture(urlopen(data_url).read())  # noqa: ASYNC210 (it holds its own bytes)
    x = round(across / 100 * (sheet.width - face.width))
    y = round(down / 100 * (sheet.height - face.height))
    difference = ImageChops.difference(face, sheet.crop((x, y, x + face.width, y + face.height)))
    inside = ImageOps.crop(difference, ceil(0.1 * face.width))
    return max(most for _, most in inside.getextrema())


async def _faces(seat, names):
    """Each card's part of the screen, and the device's pixels to a CSS pixel."""
    await seat.table.locator("[data-sheet]").wait_for(state="attached")
    screen = picture(await seat.page.screenshot())
    ratio = await seat.page.evaluate("devicePixelRatio")
    faces = []
    for name in names:
        box = await seat.card(name).bounding_box()
        x, y, width, height = (round(box[side] * ratio) for side in ("x", "y", "width", "height"))
        faces.append(screen.crop((x, y, x + width, y + height)))
    return faces, ratio


async def _sign(card, face, ratio, start, end):
    """From the top of the card: paper, then the ink of the rank or the suit, then paper again."""
    rim = ceil(0.03 * face.width)
    xs = range(ceil(start * face.width), int(end * face.width))
    rows = {y: [luminance(face.getpixel((x, y))) for x in xs] for y in range(rim, face.height)}
    paper = max(map(max, rows.values()))
    inked = [y for y, row in rows.items() if contrast(paper, min(row)) > 10 / 3]
    below = next(y + 1 for y in inked if y + 1 not in inked)
    return {
        "height": (below - inked[0]) / ratio,
        "clear": below in rows and await card.evaluate(_IS_ON_TOP, [xs[0], below]),
        "contrast": contrast(paper, min(min(rows[y]) for y in range(inked[0], below))),
        "paper": paper,
    }
