"""What a screenshot really shows, where styles do not tell: native controls and forced colours."""

from collections import Counter
from io import BytesIO

from PIL import Image


def picture(png):
    return Image.open(BytesIO(png)).convert("RGB")


def ground_and_contrast(png):
    """The commonest colour's luminance, and its contrast with the ink that differs most from it."""
    counted = Counter(map(luminance, picture(png).get_flattened_data()))
    ((ground, _),) = counted.most_common(1)
    return ground, max(contrast(ground, ink) for ink in counted)


def luminance(colour):
    """As WCAG defines it."""
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    return (max(one, other) + 0.05) / (min(one, other) + 0.05)
