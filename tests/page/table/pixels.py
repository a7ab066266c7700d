"""Reads cards from a screenshot, since on the page a face is only a part of a bitmap."""

import base64

_WITH_SCREENSHOT = """async (table, [screenshot, names]) => {{
    const load = async address => {{
        const image = new Image();
        image.src = address;
        await image.decode();
        const canvas = new OffscreenCanvas(image.width, image.height);
        const context = canvas.getContext("2d", {{willReadFrequently: true}});
        context.drawImage(image, 0, 0);
        return context;
    }};
    const screen = await load(`data:image/png;base64,${{screenshot}}`);
    return Promise.all(names.map(name => {{
        const card = table.querySelector(`[data-card="${{name}}"]`);
        const {{x, y, width, height}} = card.getBoundingClientRect();
        const box = [x, y, width, height].map(length => Math.round(length * devicePixelRatio));
        return ({measure})(card, screen.getImageData(...box), load);
    }}));
}}"""

# From the top of each half of a card: paper, then the rank's or the suit's ink, then paper again.
_INDEX = """(card, {data, width, height}) => {
    const linear = value => ((value / 255 + 0.055) / 1.055) ** 2.4;
    const light = (x, y) => [0.2126, 0.7152, 0.0722].reduce(
        (sum, share, n) => sum + share * linear(data[4 * (y * width + x) + n]), 0.05);
    const {left, top} = card.getBoundingClientRect();
    const rim = Math.ceil(0.03 * width);
    return [[0.06, 0.5], [0.62, 0.94]].map(([from, to]) => {
        const xs = Array.from({length: (to - from) * width}, (_, n) => Math.ceil(from * width) + n);
        const rows = Array.from({length: height - rim}, (_, y) => xs.map(x => light(x, rim + y)));
        const paper = Math.max(...rows.flat());
        const inked = row => Math.min(...row) < 0.3 * paper;
        const first = rows.findIndex(inked);
        const below = rows.findIndex((row, y) => y > first && !inked(row));
        const end = [left + xs[0] / devicePixelRatio, top + (rim + below) / devicePixelRatio];
        return {
            height: (below - first) / devicePixelRatio,
            clear: first >= 0 && below > 0 && card === document.elementFromPoint(...end),
            contrast: paper / Math.min(...rows.slice(first, below).flat()),
            paper,
        };
    });
}"""

# A bitmap that is stretched, or shifted by part of a pixel, differs from its sheet at every edge.
_BLUR = """async (card, shown, load) => {
    const style = getComputedStyle(card);
    const sheet = await load(style.backgroundImage.slice(5, -2));
    const [across, down] = style.backgroundPosition.split(" ").map(parseFloat);
    const {width, height} = shown;
    const cell = sheet.getImageData(
        Math.round(across / 100 * (sheet.canvas.width - width)),
        Math.round(down / 100 * (sheet.canvas.height - height)), width, height);
    const inside = (at, length) => at > 0.1 * width && at < length - 0.1 * width;
    return cell.data.reduce((most, value, n) =>
        inside((n >> 2) % width, width) && inside((n >> 2) / width, height)
            ? Math.max(most, Math.abs(value - shown.data[n])) : most, 0);
}"""


async def indices(hands, cards):
    """Each card's rank and suit: `height` of the ink, `contrast`, and whether it is all `clear`."""
    return await _measure(hands, _INDEX, cards)


async def blur(hands, card):
    """The most that a pixel on the screen differs from its own in the sheet, from 0 to 255."""
    return (await _measure(hands, _BLUR, [card]))[0]


async def _measure(hands, measure, cards):
    await hands.table.locator("[data-sheet]").wait_for(state="attached")
    screenshot = base64.b64encode(await hands.page.screenshot()).decode()
    return await hands.table.evaluate(_WITH_SCREENSHOT.format(measure=measure), [screenshot, cards])
