import json
import re
from importlib.resources import files

from kabal_protocol import Game
from tests.support.decks import OPEN_DECK
from tests.support.typist import Command, home_in


async def test_suits_and_colours_can_be_told_apart_in_ascii_without_colour(
    server, arrive, tmp_path
):
    host = await arrive(server, "Bjørn 李")
    await host.create_room(deck=OPEN_DECK)
    env = home_in(tmp_path, LANG="C", NO_COLOR="1")
    with Command("play", host.link, "--name", "Ada", "--language", "nb", env=env) as command:
        await command.see("Rommet til Bjorn ??")
        await host.start()
        game = Game(OPEN_DECK)
        tops = [game.faces[column[-1]] for column in game.columns]
        assert len({card.suit for card in tops}) == 4
        for card in tops:
            await command.see(f"({card}   )" if card.red else f"[{card}   ]")
    assert command.output.isascii()
    styles = re.findall(rb"\x1b\[([\d;]*)m", command.output)
    bold_dim_underlined_reversed = {b"", b"0", b"1", b"2", b"4", b"7"}
    assert {code for style in styles for code in style.split(b";")} <= bold_dim_underlined_reversed


def test_every_text_that_the_terminal_names_exists_and_none_of_its_own_is_unused():
    folders = [files("kabal_client") / "terminal", files("kabal_server") / "cli"]
    source = "".join(file.read_text() for folder in folders for file in folder.rglob("*.py"))
    catalogues = {
        file.stem: json.loads(file.read_bytes())
        for file in (files("kabal_client.wording") / "en").iterdir()
    }
    named = set(re.findall(rf"""["']({"|".join(catalogues)})\.(?!json|tcss)(\w+)["']""", source))
    assert {(name, key) for name, key in named if key not in catalogues[name]} == set()
    own = {key.removesuffix("_one") for key in catalogues["terminal"]}
    assert own == {key for name, key in named if name == "terminal"}
