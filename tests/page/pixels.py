"""What a screenshot really shows, where styles do not tell: native controls and forced colours."""

from collections import Counter

READ_PIXELS = """async png => {
    const image = Object.assign(new Image(), {src: `data:image/png;base64,${png}`});
    await image.decode();
    const {width, height} = image;
    const pen = Object.assign(document.createElement("canvas"), {width, height}).getContext("2d");
    pen.drawImage(image, 0, 0);
    return [...pen.getImageData(0, 0, width, height).data];
}"""
"""For any page to run on a screenshot in base 64. It gives red, green, blue and alpha in turn."""


def ground_and_contrast(pixels):
    """The commonest colour's luminance, and its contrast with the ink that differs most from it."""
    counted = Counter(_luminance(*pixels[at : at + 3]) for at in range(0, len(pixels), 4))
    ((ground, _),) = counted.most_common(1)
    return ground, max((max(ground, ink) + 0.05) / (min(ground, ink) + 0.05) for ink in counted)


def _luminance(*colour):
    """As WCAG defines it."""
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
