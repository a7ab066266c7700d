import asyncio

from typer.testing import CliRunner

from kabal_server.cli.main import app
from kabal_server.settings import Settings
from kabal_server.store.opening import open_store
from tests.support.operating import admin
from tests.support.playing import reason_for
from tests.support.races import seat
from tests.support.servers import kabal


async def test_a_player_is_found_by_part_of_a_name_and_renamed_everywhere(site):
    rude, bo = await site.people("[red]Årh[/] %s", "Bo")
    await site.race(seat(rude, 52), seat(bo, 1))
    (line,) = (await admin(site, "find", "åRH")).stdout.splitlines()
    assert line.startswith(rude.id)
    assert line.endswith("  [red]Årh[/] %s")
    assert (await admin(site, "rename", rude.id, "Ada")).exit_code == 0
    assert await site.rows("wins") == [(1, "Ada", 1)]


async def test_a_ban_places_the_others_without_the_player_and_can_be_lifted(site):
    cheat, ada, bo = await site.people("Cheat", "Ada", "Bo")
    await site.race(seat(cheat, 52), seat(ada, 9), seat(bo, 1))
    await site.attempt(seat(cheat, 52))
    before = await site.everything()

    assert "banned" in (await admin(site, "ban", cheat.id)).stdout
    assert await site.rows("wins") == [(1, "Ada", 1)]
    assert await site.rows("fastest") == await site.rows("daily") == []
    assert await reason_for(cheat.api.my_groups()) == "banned"
    assert await reason_for(site.api.player(cheat.id)) == "no_such_player"

    await admin(site, "unban", cheat.id)
    assert await site.everything() == before
    assert await cheat.api.my_groups() == []


async def test_a_struck_result_gives_way_to_the_next_best_and_can_be_restored(site):
    ada, bo, cy = await site.people("Ada", "Bo", "Cy")
    await site.race(seat(ada, 52, 90))
    race = await site.race(seat(ada, 52, 20), seat(bo, 9), seat(cy, 1))
    before = await site.everything()

    await admin(site, "strike", race.id, "--seat", "0")
    await admin(site, "rebuild")
    assert await site.rows("fastest") == [(1, "Ada", 90_000)]
    assert await site.rows("wins") == [(1, "Bo", 1)]
    await admin(site, "strike", race.id)
    assert await site.rows("rating") == []
    await admin(site, "strike", race.id, "--restore")
    assert await site.everything() == before


async def test_a_mistake_is_named_in_one_line(site):
    (ada,) = await site.people("Ada")
    race = await site.race(seat(ada, 52))
    for arguments, reason in (
        (("find", "\x1b[2J"), "no_such_player"),
        (("ban", "Ada"), "no_such_player"),
        (("rename", ada.id, "\x1b[2J"), "name_has_control_character"),
        (("strike", "nonsense"), "no_such_race"),
        (("strike", race.id, "--seat", "1"), "no_seat"),
    ):
        result = await admin(site, *arguments)
        (line,) = result.stderr.splitlines()
        assert (result.exit_code, line.partition(":")[0]) == (1, reason)
        assert line.isprintable()
    assert "`kabal admin find NAME`" in (await admin(site, "merge", ada.id, "Ada")).stderr


async def test_beside_a_running_server_a_ban_reaches_a_race_that_is_on(server, start_race, arrive):
    ada, banned = await start_race(server, 2)
    second_device = await arrive(server, token=banned.token, resume=False)
    await second_device.create_room()
    done = await asyncio.to_thread(kabal, "admin", "ban", banned.id, data_dir=server.data_dir)
    assert done.returncode == 0, done.stderr
    await banned.wait_until(lambda: banned.room is None)
    assert await reason_for(second_device.wait_until(lambda: False)) == "banned"
    await ada.play("d")
    assert await reason_for(banned.create_room()) == "banned"


def test_it_works_without_a_server_but_makes_no_store(tmp_path):
    async def first_start():
        async with open_store(Settings(data_dir=tmp_path)):
            pass

    def rebuild(folder):
        return CliRunner().invoke(app, ["admin", "rebuild", "--data-dir", str(folder)])

    assert "holds no Kabal data" in rebuild(tmp_path).stderr
    assert not list(tmp_path.iterdir())
    asyncio.run(first_start())
    assert "Rebuilt" in rebuild(tmp_path).stdout
    assert "no data folder" in rebuild(tmp_path / "typo").stderr
    assert not (tmp_path / "typo").exists()
