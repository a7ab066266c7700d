"""The backups that Kabal takes by itself, and the time zone that goes with the data."""

import asyncio
import json
import os
import shutil
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from kabal_server.admin.backups.file import open_backup
from kabal_server.admin.backups.taking import back_up
from kabal_server.hosting.restoring import restore_backup
from kabal_server.players import keys as players_keys
from kabal_server.settings import Settings, SetupError
from kabal_server.store import keys
from kabal_server.store.health import store_problems
from kabal_server.store.opening import open_store
from kabal_server.store.store import read_meta
from kabal_server.web.floors import Floors
from tests.support.operating import Browser
from tests.support.playing import reason_for
from tests.support.servers import eventually, kabal

HOUR = 3_600_000
NOON_IN_OSLO = int(datetime(2027, 1, 10, 11, tzinfo=UTC).timestamp()) * 1000


@pytest.fixture
async def services(tmp_path, exits):
    settings = Settings(data_dir=tmp_path, backups_kept=3, timezone="Europe/Oslo")
    return Floors(await exits.enter_async_context(open_store(settings)), settings)


async def add_player(services):
    await services.store.call("HSET", players_keys.player("ada"), "name", "Ada")


def files(folder):
    return sorted(path.name for path in (folder / "backups").glob("*"))


async def test_each_day_gets_one_backup_and_only_the_newest_are_kept(services, tmp_path):
    take_daily = services.admin.backups.take_daily
    await take_daily(NOON_IN_OSLO)
    assert files(tmp_path) == []  # There is nothing to lose yet.
    await add_player(services)
    for hours in (0, 11, 12, 13):
        await take_daily(NOON_IN_OSLO + hours * HOUR)
    assert files(tmp_path) == ["daily-2027-01-10T110000Z.backup", "daily-2027-01-10T230000Z.backup"]

    (tmp_path / "backups" / files(tmp_path)[0]).rename(tmp_path / "backups" / "christmas.backup")
    await services.admin.backups.take_now("")
    for days in range(2, 6):
        await take_daily(NOON_IN_OSLO + days * 24 * HOUR)
    own, *daily, manual = files(tmp_path)
    assert (own, manual[:7]) == ("christmas.backup", "manual-")
    assert daily == [f"daily-2027-01-{day}T110000Z.backup" for day in (13, 14, 15)]


async def test_a_wrong_clock_neither_stops_the_daily_backups_nor_pushes_any_out(services, tmp_path):
    async def days_after(*days):
        for day in days:
            await services.admin.backups.take_daily(NOON_IN_OSLO + day * 24 * HOUR)
        return [name[8:16] for name in files(tmp_path)]

    await add_player(services)
    good = await days_after(0, 1, 2)
    assert await days_after(365, -365) == ["26-01-10", *good, "28-01-10"]
    assert await days_after(3, 4) == ["27-01-12", "27-01-13", "27-01-14", "28-01-10"]


async def test_nodes_that_share_a_folder_take_one_backup_and_leave_another_servers(
    open_site, services, tmp_path
):
    await add_player(services)
    await services.admin.backups.take_daily(NOON_IN_OSLO)
    sites = [await open_site(data_dir=tmp_path, backups_kept=1) for _ in range(3)]
    await sites[0].people("Ada")
    nodes = [site.node.admin.backups for site in sites]
    await asyncio.gather(*(node.take_daily(NOON_IN_OSLO + n) for n, node in enumerate(nodes)))
    # The store has this version's number, and no digest of its code.
    await asyncio.gather(*(node.before_upgrade() for node in nodes))
    await nodes[0].before_upgrade()
    await nodes[0].take_now("")
    assert [name[:5] for name in files(tmp_path)] == ["daily", "daily", "manua", "upgra"]


async def test_a_merge_is_backed_up_first_or_not_made(open_site, tmp_path):
    site = await open_site(data_dir=tmp_path, backups_kept=2)
    keep, *others = await site.people("Ada", "Bo", "Cy", "Di")
    merge = site.node.admin.moderation.merge
    (tmp_path / "backups").write_text("in the way")
    assert await reason_for(merge("", keep.id, others[0].id)) == "no_backup"
    (tmp_path / "backups").unlink()
    await site.node.admin.backups.take_now("")
    for other in others:
        with open_backup(Path((await merge("", keep.id, other.id)).backup)) as backup:
            assert players_keys.player(other.id) in {piece.key for piece in backup.pieces()}
    assert await reason_for(merge("", keep.id, keep.id)) == "cannot_merge"
    assert [name[:5] for name in files(tmp_path)] == ["manua", "merge", "merge"]


@pytest.mark.parametrize("kinds", [["upgrade", "daily", "manual"], ["manual", "daily", "upgrade"]])
async def test_backups_of_one_second_are_listed_newest_first(services, tmp_path, kinds):
    (tmp_path / "backups").mkdir()
    for written, kind in enumerate(kinds):
        path = tmp_path / "backups" / f"{kind}-2027-01-10T110000Z.backup"
        path.touch()
        os.utime(path, (written, written))
    assert [one.kind for one in (await services.admin.backups.state()).backups] == kinds[::-1]


async def test_a_failed_backup_is_told_until_one_succeeds_and_stops_an_upgrade(services, tmp_path):
    async def failures():
        problems = await store_problems(services.store, services.settings)
        return [problem.detail for problem in problems if problem.code == "backup_failed"]

    await add_player(services)
    (tmp_path / "backups").write_text("in the way")
    await services.admin.backups.take_daily(NOON_IN_OSLO)
    assert await failures() == [f"Cannot write in {tmp_path / 'backups'} (File exists)"]

    await services.store.call("HSET", keys.META, "release", "0.9")
    await read_meta(services.store, 16)
    with pytest.raises(SetupError, match=r"File exists.*KABAL_BACKUPS_KEPT=0"):
        await services.admin.backups.before_upgrade()
    (tmp_path / "backups").unlink()
    await services.admin.backups.before_upgrade()
    assert await failures() == []
    with open_backup(tmp_path / "backups" / files(tmp_path)[0]) as backup:
        assert backup.heading.release == "0.9"


async def test_data_from_1_0_0_is_backed_up_once_before_it_is_served_and_keeps_utc(
    start_server, tmp_path, exits, monkeypatch
):
    release, folder = Path(__file__).parents[3] / "released" / "1.0.0", tmp_path / "old"
    shutil.unpack_archive(release / "data.tar.gz", folder)
    token = json.loads((release / "expected.json").read_text())["racing"]["token"]
    monkeypatch.setenv("TZ", "Pacific/Kiritimati")
    new = start_server(data_dir=folder)
    await eventually(lambda: [name[:5] for name in files(folder)] == ["daily", "upgra"])
    taken = files(folder)
    with open_backup(folder / "backups" / taken[1]) as backup:
        assert backup.heading.release is None
        player = new.json("/api/me", token=token)["player"]["player"]
        assert players_keys.player(player) in {piece.key for piece in backup.pieces()}
    assert new.json("/api/daily/calendar")["today"] == str(datetime.now(UTC).date())
    assert " timezone=UTC" in new.log.read_text()

    def admin(command):
        return asyncio.to_thread(kabal, "admin", command, data_dir=folder)

    await asyncio.to_thread(new.stop)
    phone = await Browser.on(await asyncio.to_thread(new.start), exits)
    await phone.redeem((await admin("operator")).stdout.strip().partition("#")[2])
    manual, *earlier = (await phone.operate("backups", "POST"))["backups"]
    assert (manual["kind"], sorted(one["file"] for one in earlier)) == ("manual", taken)
    assert f"{folder}/backups/{manual['file']}\n" in (await admin("backup")).stdout
    actions = (await phone.operate("actions?limit=2"))["actions"]
    assert [(one["action"], bool(one["by"])) for one in actions] == [
        *(("back_up", False), ("back_up", True))
    ]


async def test_a_new_store_takes_the_machines_zone_and_keeps_it_wherever_it_moves(
    start_server, tmp_path, monkeypatch
):
    async def zone_of(**settings):
        async with open_store(Settings(**settings)) as store:
            return Floors(store, Settings(**settings)).settings.timezone.key

    monkeypatch.setenv("TZ", "Pacific/Kiritimati")
    server = start_server()
    midnight = datetime.fromtimestamp(
        server.json("/api/daily")["next_deal_at"] / 1000, ZoneInfo("Pacific/Kiritimati")
    )
    assert (midnight.hour, midnight.minute) == (0, 0)

    monkeypatch.setenv("TZ", "America/Lima")
    await back_up(Settings(data_dir=server.data_dir), tmp_path / "backup")
    with open_backup(tmp_path / "backup") as backup:
        await restore_backup(Settings(data_dir=tmp_path / "moved"), backup, replace=False)
    assert await zone_of(data_dir=tmp_path / "moved") == "Pacific/Kiritimati"

    start_server(data_dir=tmp_path / "moved", timezone="Europe/Oslo")
    assert await zone_of(data_dir=tmp_path / "moved") == "Europe/Oslo"
