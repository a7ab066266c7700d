import csv
import io
from collections import defaultdict
from datetime import date, time, timedelta
from random import Random

import pytest

from kabal_protocol.reasons import Refused
from kabal_server.admin.backups.file import open_backup
from kabal_server.admin.backups.taking import back_up
from kabal_server.hosting.restoring import restore_backup
from kabal_server.settings import Settings
from tests.support.office import (
    group_of,
    in_order,
    move_clock,
    play_daily,
    play_match,
    table,
)
from tests.support.playing import reason_for
from tests.support.races import seat

MONDAY = date(2025, 2, 3)
DAY = timedelta(1)


@pytest.fixture
async def site(open_site):
    site = await open_site(timezone="Europe/Oslo", rate_limits=False)
    move_clock(site, MONDAY)
    return site


def points_by_the_manual(results):
    def beaten_by(own):
        return sum((-cards, seconds) < (-own[0], own[1]) for cards, seconds in results.values())

    return {id: [10, 8, 6, 5, 4, 3, 2, 1][min(beaten_by(own), 7)] for id, own in results.items()}


async def test_thirteen_weeks_give_the_table_that_the_rules_do(
    site, open_site, start_redis, tmp_path
):
    *people, outsider = await site.people(*(f"P{n}" for n in range(26)))
    owner, late, removed, deleted, away = people[:5]
    group = await group_of(owner, *people[2:])
    last_day = MONDAY + 90 * DAY
    season = (await owner.api.start_season(group, "Spring", MONDAY, last_day)).id
    members = {person.id for person in people} - {late.id}
    playing = [person.id for person in (*people, outsider)]
    dailies, matches, random = defaultdict(list), defaultdict(int), Random(14)

    def some_results():
        return {
            id: (random.choice([52, 52, 30, 9]), random.randrange(100, 130))  # Some are ties.
            for id in playing
            if random.random() < 0.75
        }

    def scored(results):
        return points_by_the_manual({id: how for id, how in results.items() if id in members})

    for number in range(91):
        day = MONDAY + number * DAY
        move_clock(site, day, time(0, 30))  # Summer time starts on day 55.
        if number == 56:
            await late.api.join_group(group)
            members.add(late.id)
        if number == 60:
            await owner.api.remove_member(group, removed.id)
            members.remove(removed.id)
        results = some_results()
        if 20 <= number < 34:
            results.pop(away.id, None)
        await play_daily(site, day, results)
        for id, points in scored(results).items():
            dailies[id].append(points)
        if number % 7 == 0:
            await play_match(site, group, results := some_results())
            for id, points in scored(results).items():
                matches[id] += points
        if number == 70:
            await deleted.api.delete_me()
            members.remove(deleted.id)
            playing.remove(deleted.id)
        if number % 9 == 0:  # So that the end builds on what was kept along the way.
            assert not (await owner.api.season(group, season)).ended

    assert max(map(len, dailies.values())) > 55
    totals = {id: sum(sorted(own)[-55:]) + matches[id] for id, own in dailies.items()}
    expected = {id: (1 + sum(t > own for t in totals.values()), own) for id, own in totals.items()}
    assert len(expected) == 25

    async def check(site):
        move_clock(site, last_day + DAY, time(0, 0, 1))
        page = await (await site.api_for(owner.token)).season(group, season)
        assert {line.player: (line.rank, line.points) for line in page.standings} == expected
        assert [line.rank for line in page.standings] == sorted(r for r, _ in expected.values())
        gone = {line.player: line.name for line in page.standings if not line.is_member}
        assert gone == {removed.id: "P2", deleted.id: ""}
        assert page.ended
        assert {one.player for one in page.champions} == {
            id for id, (rank, _) in expected.items() if rank == 1
        }
        assert [line.points[-1] for line in page.chart[:5]] == sorted(totals.values())[:-6:-1]

    move_clock(site, last_day, time(23, 59))
    assert not (await owner.api.season(group, season)).ended
    await check(site)
    await site.node.results.ledger.rebuild()
    await check(site)
    await back_up(site.node.settings, tmp_path / "backup")
    url = start_redis().url
    with open_backup(tmp_path / "backup") as backup:
        await restore_backup(Settings(redis_url=url), backup, replace=False)
    await check(await open_site(url, timezone="Europe/Oslo"))


async def test_two_members_who_race_each_other_50_times_gain_no_season_points(site):
    ada, bo, cy = await site.people("Ada", "Bo", "Cy")
    group = await group_of(ada, bo, cy)
    season = await ada.api.start_season(group, "Week", MONDAY, MONDAY + 6 * DAY)
    await play_daily(site, MONDAY, in_order(cy))
    for _ in range(50):
        await play_match(site, group, in_order(ada, bo), scheduled=False)
        await site.race(seat(ada, 52), seat(bo, 9), group=group)
    move_clock(site, MONDAY + 7 * DAY)
    assert (await ada.api.group(group, week=MONDAY)).members[0].races == 50 + 50
    season = await ada.api.season(group, season.id)
    assert table(season) == [(1, "Cy", 10), (2, "Ada", 0), (2, "Bo", 0)]


async def test_a_bot_a_guest_and_a_page_left_open_get_nothing_from_a_scheduled_match(site):
    ada, bo, robot, idle, guest = await site.people("Ada", "Bo", "Robot", "Idle", "Guest")
    group = await group_of(ada, bo, robot, idle)
    season = await ada.api.start_season(group, "Week", MONDAY, MONDAY + 6 * DAY)
    asleep = seat(idle, 0, moves=(), finish=None)
    results = {guest.id: (52, 70), ada.id: (9, 80), bo.id: (1, 90)}
    await play_match(site, group, results, seat(robot, 52, kind="bot"), asleep)
    await play_match(site, group, {}, asleep)
    season = await ada.api.season(group, season.id)
    assert table(season) == [(1, "Ada", 10), (2, "Bo", 8), (3, "Robot", 0), (3, "Idle", 0)]
    assert len(season.matches) == 1


async def test_a_match_scores_only_with_good_notice_and_a_card_up_from_two_members(site):
    ada, bo, cy, guest = await site.people("Ada", "Bo", "Cy", "Guest")
    group = await group_of(ada, bo, cy)
    season = (await ada.api.start_season(group, "Week", MONDAY, MONDAY + 6 * DAY)).id
    await play_match(site, group, in_order(ada, bo), short_notice=True)
    await play_match(site, group, {ada.id: (0, 0)})
    await play_match(site, group, in_order(ada, guest) | {bo.id: (0, 0)})
    assert (await ada.api.season(group, season)).matches == []
    await play_match(site, group, in_order(bo, cy) | {ada.id: (0, 0)})
    assert table(await ada.api.season(group, season)) == [
        (1, "Bo", 10),
        (2, "Cy", 8),
        (3, "Ada", 6),
    ]


async def test_a_days_page_ranks_those_whom_the_season_counts(site):
    ada, bo, cy = await site.people("Ada", "Bo", "Cy")
    group = await group_of(ada)
    await play_daily(site, MONDAY, in_order(cy, bo, ada))
    move_clock(site, MONDAY + 8 * DAY)
    await play_daily(site, MONDAY + 8 * DAY, in_order(cy, bo, ada))
    await bo.api.join_group(group)
    season = await ada.api.start_season(group, "Month", MONDAY, MONDAY + 27 * DAY)
    move_clock(site, MONDAY + 9 * DAY)
    await play_daily(site, MONDAY + 9 * DAY, in_order(cy, bo, ada))
    await cy.api.join_group(group)
    standings = (await ada.api.season(group, season.id)).standings
    for days, names in ((0, ["Bo", "Ada"]), (8, ["Bo", "Ada"]), (9, ["Cy", "Bo", "Ada"])):
        daily = (await ada.api.group(group, day=MONDAY + days * DAY)).daily
        assert [entry.name for entry in daily] == names
        placed = {line.name: line.days[days] for line in standings if line.days[days] != "-"}
        assert placed == {entry.name: str(entry.rank) for entry in daily}


async def test_a_past_season_counts_what_was_played_and_its_champion_stays(site):
    ada, bo, cy = await site.people("Ada", "=Bø;1", "Cy")
    for day in (MONDAY - 5 * DAY, MONDAY - 4 * DAY):
        await play_daily(site, day, in_order(cy, bo, ada))
    group = await group_of(ada, bo)
    season = await ada.api.start_season(group, "Before", MONDAY - 5 * DAY, MONDAY - 3 * DAY)
    await cy.api.join_group(group)
    await bo.api.leave_group(group)
    await site.node.results.ledger.rebuild()

    before = await ada.api.group(group, day=MONDAY - 4 * DAY)
    assert [entry.name for entry in before.daily] == ["=Bø;1", "Ada"]
    assert season.ended
    assert table(await ada.api.season(group, season.id)) == [(1, "=Bø;1", 20), (2, "Ada", 16)]
    (listed,) = await cy.api.seasons(group)
    assert [one.name for one in listed.champions] == ["=Bø;1"]
    page = await site.api.player(bo.id)
    assert [(title.season, title.group) for title in page.titles] == [("Before", "Office")]
    assert group not in page.model_dump_json()
    assert (await site.api.player(ada.id)).titles == []

    figures = ("rank", "name", "points", "daily_points", "match_points", "player")
    text = await ada.api.season_csv(group, season.id, decimal="comma")
    assert [*csv.reader(io.StringIO(text), delimiter=";")][:2] == [
        [*figures, "2025-01-29", "2025-01-30", "2025-01-31"],
        ["1", "'=Bø;1", "20", "20", "0", bo.id, "10", "10", ""],
    ]
    move_clock(site, MONDAY + 2 * DAY)
    assert await reason_for(ada.api.delete_season(group, season.id)) == "season_over"


async def test_kept_days_follow_a_late_result_a_strike_a_ban_and_a_merge(site):
    ada, bo, cy, other_cy = await site.people("Ada", "Bo", "Cy", "Cy again")
    group, node = await group_of(ada, bo, cy, other_cy), site.node
    id = (await ada.api.start_season(group, "Days", MONDAY, MONDAY + DAY, best_dailies=2)).id
    await play_daily(site, MONDAY, in_order(bo, cy))
    race = await play_match(site, group, in_order(bo, ada))
    await play_daily(site, MONDAY + DAY, in_order(other_cy))
    move_clock(site, MONDAY + 9 * DAY)
    banned = None

    async def check(champion, **points):
        season, (listed,) = await ada.api.season(group, id), await ada.api.seasons(group)
        assert {line.name: line.points for line in season.standings if line.points} == points
        assert [one.name for one in listed.champions] == [champion]
        pages = [await site.api.player(person.id) for person in (ada, bo, cy) if person != banned]
        assert [page.name for page in pages if page.titles] == [champion]

    await check("Bo", Bo=20, Cy=8, Ada=8, **{"Cy again": 10})
    await play_daily(site, MONDAY, {ada.id: (52, 50)})
    season = await ada.api.season(group, id)
    assert table(season) == [(1, "Ada", 18), (1, "Bo", 18), (3, "Cy again", 10), (4, "Cy", 6)]
    await node.admin.moderation.merge("", cy.id, other_cy.id)
    await node.results.ledger.strike(race, 0, struck=True)
    await node.results.ledger.rebuild()
    await check("Ada", Ada=20, Cy=16, Bo=8)
    banned = bo
    await node.profiles.changes.ban(await node.players.profile(bo.id), banned=True)
    await node.results.ledger.rebuild()
    await check("Ada", Ada=20, Cy=18)
    assert table(await ada.api.season(group, id)) == [(1, "Ada", 20), (2, "Cy", 18)]


async def test_titles_follow_a_last_result_a_new_name_and_a_deletion(site):
    ada, bo = await site.people("Ada", "Bo")
    group = await group_of(ada, bo)
    await play_daily(site, MONDAY - DAY, in_order(bo))
    id = (await ada.api.start_season(group, "Day", MONDAY - DAY, MONDAY - DAY)).id

    async def titles():
        pages = [await site.api.player(person.id) for person in (ada, bo)]
        return [(page.name, title.season) for page in pages for title in page.titles]

    assert await titles() == [("Bo", "Day")]
    await play_daily(site, MONDAY - DAY, {ada.id: (52, 50)})
    assert await titles() == [("Ada", "Day")]
    await ada.api.change_season(group, id, name="Sunday")
    assert await titles() == [("Ada", "Sunday")]
    await ada.api.delete_season(group, id)
    assert await titles() == []

    await bo.api.start_season(other := await group_of(bo, ada), "Day", MONDAY - DAY, MONDAY - DAY)
    assert [one.name for one in (await bo.api.seasons(other))[0].champions] == ["Ada"]
    await ada.api.delete_me()
    assert [one.name for one in (await bo.api.seasons(other))[0].champions] == [""]


async def test_more_past_seasons_ask_no_more_of_the_store(site):
    (ada,) = await site.people("Ada")
    group = await group_of(ada)
    await ada.api.start_season(group, "Week", MONDAY, MONDAY + 6 * DAY, repeats=True)
    await play_daily(site, MONDAY, in_order(ada))

    async def commands_after(weeks):
        move_clock(site, MONDAY + 7 * weeks * DAY)
        for _ in ("worked out", "kept"):
            before = (await site.node.store.client.info("stats"))["total_commands_processed"]
            assert len((await site.api.player(ada.id)).titles) == 1
            assert len(await site.api.seasons(group)) == weeks + 1
        return (await site.node.store.client.info("stats"))["total_commands_processed"] - before

    assert await commands_after(3) == await commands_after(30)


async def test_a_season_repeats_by_whole_months_until_the_owner_stops_it(site):
    ada, bo = await site.people("Ada", "Bo")
    group = await group_of(ada, bo)
    await ada.api.start_season(group, "Monthly", "2025-01-01", "2025-01-31", repeats=True)
    await play_daily(site, MONDAY, in_order(bo, ada))
    move_clock(site, date(2025, 3, 31))
    march, february, january = await bo.api.seasons(group)
    assert (february.first_day, february.last_day) == ("2025-02-01", "2025-02-28")
    assert [len(one.champions) for one in (january, february, march)] == [0, 1, 0]
    assert await reason_for(ada.api.change_season(group, january.id, repeats=False)) == (
        "season_over"
    )
    await ada.api.change_season(group, march.id, name="Winter", repeats=False)
    move_clock(site, date(2025, 4, 9))
    seasons = await bo.api.seasons(group)
    assert [(one.name, one.ended) for one in seasons] == [("Winter", True)] * 3

    first = await ada.api.start_season(group, "Weekly", "2025-03-31", "2025-04-06", repeats=True)
    second = (await bo.api.seasons(group))[0]
    assert (second.first_day, second.last_day) == ("2025-04-07", "2025-04-13")
    await ada.api.delete_season(group, second.id)
    assert await reason_for(bo.api.season(group, second.id)) == "no_such_season"
    assert not (await bo.api.season(group, first.id)).repeats


async def test_only_the_owner_starts_a_season_and_bad_dates_are_named(site):
    ada, bo = await site.people("Ada", "Bo")
    group = await group_of(ada, bo)
    assert await reason_for(bo.api.start_season(group, "Mine", MONDAY, MONDAY)) == "not_owner"
    assert await reason_for(ada.api.start_season(group, " ", MONDAY, MONDAY)) == "name_empty"
    assert await reason_for(ada.api.start_season(group, "S", "soon", MONDAY)) == "bad_message"
    for cause, first, last in [
        ("season_backwards", MONDAY, MONDAY - DAY),
        ("season_long", MONDAY, MONDAY + 1100 * DAY),
        ("season_year", date.max, date.max),
        ("season_repeat_short", MONDAY, MONDAY + 5 * DAY),
        ("season_repeat_old", "2020-01-01", "2020-01-31"),
    ]:
        with pytest.raises(Refused) as refused:
            await ada.api.start_season(group, "S", first, last, repeats=True)
        assert [one.code for one in refused.value.causes] == [cause]
    coming = await ada.api.start_season(group, "Later", MONDAY + DAY, MONDAY + 9 * DAY)
    assert (coming.begun, table(coming)) == (False, [(1, "Ada", 0), (1, "Bo", 0)])
    assert await reason_for(bo.api.delete_season(group, coming.id)) == "not_owner"
    assert await reason_for(bo.api.change_season(group, coming.id, name="X")) == "not_owner"
    await ada.api.delete_season(group, coming.id)
    assert await bo.api.seasons(group) == []


async def test_any_week_and_day_can_be_seen_though_their_keys_have_expired(site):
    ada, bo, cy = await site.people("Ada", "Bo", "Cy")
    group = await group_of(ada, bo)
    for week, races in enumerate((130, 3, 120)):
        move_clock(site, MONDAY + (7 * week + 6) * DAY, time(23, 50))
        for _ in range(races):
            await site.node.results.ledger.count(
                site.ended(seat(bo, 52), seat(ada, 9), group=group)
            )
    await play_daily(site, MONDAY + 8 * DAY, in_order(cy, ada, bo))
    move_clock(site, MONDAY + 40 * DAY)
    await cy.api.join_group(group)
    assert await site.node.store.call("KEYS", "*group-week*") == []

    for _ in ("worked out", "kept"):
        page = await ada.api.group(group, week=MONDAY + 10 * DAY, day=MONDAY + 8 * DAY)
        assert (page.week, page.day) == ("2025-02-10", "2025-02-11")
        lines = [(one.name, one.points, one.races, one.wins, one.dailies) for one in page.members]
        assert lines == [("Bo", 7, 3, 3, 1), ("Ada", 5, 3, 0, 1), ("Cy", 0, 0, 0, 0)]
        assert [entry.name for entry in page.daily] == ["Ada", "Bo"]
    for week, races in ((0, 130), (2, 120), (3, 0), (-9, 0)):
        assert (await ada.api.group(group, week=MONDAY + 7 * week * DAY)).members[0].races == races
    assert (await ada.api.group(group, week="0001-01-01", day="0001-01-01")).daily == []
    assert (await ada.api.group(group, week=MONDAY + 41 * DAY)).week == "2025-03-10"  # Tomorrow.
    assert await reason_for(ada.api.group(group, week=MONDAY + 42 * DAY)) == "no_such_day"


async def test_a_weeks_points_stay_whoever_leaves_is_removed_or_deletes_their_data(site):
    ada, bo, cy, di, ed = people = await site.people("Ada", "Bo", "Cy", "Di", "Ed")
    group = await group_of(*people)
    await play_daily(site, MONDAY, in_order(ada, bo, cy, di))
    await bo.api.leave_group(group)
    await ada.api.remove_member(group, cy.id)
    await di.api.delete_me()
    await ada.api.remove_member(group, ed.id)
    await play_daily(site, MONDAY, {ed.id: (9, 50)})  # After the removal, so it counts for nothing.
    for day in (MONDAY, MONDAY + 30 * DAY):
        move_clock(site, day)
        page = await ada.api.group(group, week=MONDAY)
        assert [(one.name, one.points) for one in page.members] == [("Ada", 4)]
        assert [(one.name, one.points) for one in page.former] == [("Bo", 3), ("Cy", 2), ("", 1)]
        await site.node.results.ledger.rebuild()
