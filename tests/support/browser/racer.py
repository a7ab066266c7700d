"""A person at a browser that Selenium drives, who knows the page by roles and data attributes."""

import time

from selenium.webdriver import Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from tests.support.browser.pixels import ground_and_contrast
from tests.support.servers import wait_for

TABLE = ".table-top[role=application]"
SECONDS_A_MOVE = 1 / 3
"""A quick player's pace. Much quicker, and two taps are a double click, which is one move."""

_COLLECT_FAULTS = """
    window.faults = [];
    addEventListener("error", event => faults.push(event.message));
    addEventListener("unhandledrejection", event => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", event => faults.push(event.violatedDirective));"""

_READ = f"""
    const table = document.querySelector("{TABLE}:not([data-locked], [data-dealing])");
    const cards = [...table?.querySelectorAll("[data-card]") ?? []];
    return cards.length && [
        +table.dataset.moves,
        Object.fromEntries(cards.map(({{dataset}}) => [dataset.card, dataset.pile])),
    ];"""

_MIDDLE_AT_REST = f"""
    const [selector, done] = arguments;
    const middle = () => {{
        const card = document.querySelector(`{TABLE} ${{selector}}`);
        if (!card || card.getAnimations().some(each => each.playState === "running")) return null;
        const {{x, y, width, height}} = card.getBoundingClientRect();
        return [Math.round(x + width / 2), Math.round(y + height / 2)];
    }};
    const before = middle();
    requestAnimationFrame(() => done(String(before) === String(middle()) ? before : null));"""


class Racer:
    def __init__(self, driver, name, pointer):
        """`pointer` is `mouse` or `touch`."""
        self.driver = driver
        self.name = name
        self.pointer = pointer
        self._ready_at = 0

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(_COLLECT_FAULTS)

    def reload(self):
        assert self.faults() == []
        self.driver.refresh()
        self.driver.execute_script(_COLLECT_FAULTS)

    def faults(self):
        return self.driver.execute_script("return faults")

    def find(self, selector):
        found = wait_for(lambda: self.driver.find_elements("css selector", selector), selector)
        return found[0]

    def restyle(self, selector, name, value):
        script = "arguments[0].style.setProperty(arguments[1], arguments[2])"
        self.driver.execute_script(script, self.find(selector), name, value)

    def look_at(self, selector):
        return ground_and_contrast(self.find(selector).screenshot_as_png)

    def give_name(self):
        self.find("input[autocomplete=nickname]").send_keys(self.name, Keys.ENTER)

    def listed(self, names):
        """These names in the order of the first ordered list that has them all."""
        lists = self.driver.execute_script(
            "return [...document.querySelectorAll('main ol')].map(list => list.textContent)"
        )
        whole = [text for text in lists if all(name in text for name in names)]
        return whole and sorted(names, key=whole[0].index)

    def table(self):
        """The number of moves, and the pile of each card that shows its face."""
        return wait_for(lambda: self.driver.execute_script(_READ), f"{self.name}'s table")

    def is_playing(self):
        return bool(self.driver.find_elements("css selector", TABLE))

    def tap(self, card):
        self._play(self._middle(f'[data-card="{card}"]'))

    def draw(self):
        self._play(self._middle("[data-pile=stock]"))

    def drag(self, card, onto):
        start, end = (self._middle(f'[data-card="{each}"]') for each in (card, onto))
        self._play(start, [(a + b) // 2 for a, b in zip(start, end, strict=True)], end)

    def press(self, key):
        actions = ActionBuilder(self.driver)
        actions.key_action.send_keys(key)
        self._perform(actions)

    def _middle(self, selector):
        return wait_for(
            lambda: self.driver.execute_async_script(_MIDDLE_AT_REST, selector),
            f"{self.name}'s {selector} to lie still",
        )

    def _play(self, start, *path):
        actions = ActionBuilder(self.driver, PointerInput(self.pointer, self.pointer), duration=0)
        actions.pointer_action.move_to_location(*start).pointer_down()
        for point in path:
            actions.pointer_action.move_to_location(*point)
        actions.pointer_action.pointer_up()
        self._perform(actions)

    def _perform(self, actions):
        """Returns when the table has counted the move, or has given way to what follows a win."""
        before, _ = self.table()
        time.sleep(max(0, self._ready_at - time.monotonic()))
        actions.perform()
        counted = f"""return !document.querySelector('{TABLE}[data-moves="{before}"]')"""
        wait_for(lambda: self.driver.execute_script(counted), f"{self.name}'s move {before + 1}")
        self._ready_at = time.monotonic() + SECONDS_A_MOVE
