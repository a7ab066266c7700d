"""Draw the picture of a link's preview from the cards' back: `python scripts/preview_picture.py`.

Chat apps take no SVG, so Chromium turns it into a PNG. Name its program as the first argument,
unless Playwright has installed its own.
"""

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

WEB = Path(__file__).parent.parent / "client/web"
COLOURS = ("#27527d", "#b3283a", "#b9801f")
# All that matters is in the middle 630 pixels, since some apps cut a square from it.
STYLE = """
body { margin: 0; height: 630px; background: #2d5e50; overflow: hidden }
div { position: absolute; left: 490px; top: 70px; width: 220px; height: 308px; overflow: hidden;
      border-radius: 18px; box-shadow: 0 0 0 3px #1f4a3f; transform-origin: 50% 150% }
svg { width: 100%; height: 100% }
h1 { position: absolute; top: 450px; width: 100%; margin: 0; text-align: center; color: #faf4e6;
     font: bold 120px serif }
"""


def main() -> None:
    back = (WEB / "src/game/cards/back.svg").read_text()
    cards = [
        f'<div style="background:{colour};rotate:{turn}deg;z-index:{int(not turn)}">{back}</div>'
        for colour, turn in zip(COLOURS, (-24, 0, 24), strict=True)
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=next(iter(sys.argv[1:]), None))
        page = browser.new_page(viewport={"width": 1200, "height": 630})
        page.set_content(f"<style>{STYLE}</style>{''.join(cards)}<h1>Kabal</h1>")
        page.screenshot(path=WEB / "public/preview.png")


if __name__ == "__main__":
    main()
