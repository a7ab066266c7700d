"""What is posted, when, and what never is."""

import re
from datetime import timedelta

import pytest

from kabal_protocol.api.schedule import Rescheduling, Scheduling
from kabal_protocol.api.seasons import NewSeason
from kabal_server.admin.backups.file import open_backup
from kabal_server.admin.backups.taking import take_backup
from kabal_server.groups.planned.schedule import moment
from kabal_server.groups.seasons.season import SCALE
from kabal_server.hosting.restoring import restore_backup
from kabal_server.news import keys
from kabal_server.news.chat.topics import MOST_OF_A_KIND
from kabal_server.news.words import Words
from kabal_server.news.words import _catalogue as catalogue
from tests.support.challenges import made_up_challenge, made_up_try
from tests.support.clubs import DAY, MINUTE, Club, move_clock
from tests.support.playing import reason_for
from tests.support.races import DEAL, seat

NAMES = [
    *("@everyone", "<!channel>", "<at>Ada</at> <@1234>", "**a** _b_ ~c~ `d` ||e||"),
    *("[x](http://a.example)", "# &amp; \\ :smile:"),
]


async def schedule(club, in_ms, **options):
    wanted = Scheduling(starts_at=club.node.store.now() + in_ms, **options)
    group = await club.node.groups.membership.get(club.id)
    return group, await club.node.groups.schedules.add(group, group.owner, wanted)


async def test_a_match_gives_its_podium_in_the_chosen_language(club):
    (di,) = await club.site.people("Di")
    match = await club.play_match(*club.people, di)
    (message,) = await club.after()
    assert message.body == {
        "id": message.id,
        "kind": "podium",
        "title": "The office: the match is over",
        "lines": ["1. Ada: 4 points", "2. Bo: 3 points", "3. Cy: 2 points"],
        "link": f"http://127.0.0.1:8080/matches/{match}",
    }
    await club.node.admin.chats.set_language("", club.id, "nb")
    await club.play_match()
    assert (await club.after(MINUTE))[1].lines[:2] == [
        "The office: kampen er ferdig",
        "1. Ada: 3 poeng",
    ]


async def test_podiums_go_on_after_a_failover_has_lost_the_end_of_the_log(club):
    await club.node.store.call("ZINCRBY", keys.CHATS_CURSOR, 50, "position")
    await club.play_match()
    assert [message.body["kind"] for message in await club.after()] == ["podium"]


async def test_the_daily_is_posted_once_the_next_morning_and_never_with_a_card(club):
    ada, bo, _ = club.people
    (outsider,) = await club.site.people("Outsider")
    day = club.node.contests.daily.today()
    for one in (seat(ada, 17), seat(bo, 52, 151), seat(outsider, 52, 99)):
        await club.site.attempt(one)

    assert await club.after() == []
    assert await club.on(day + timedelta(1), 7) == []
    await club.on(day + timedelta(1), 8)
    (message,) = await club.on(day + timedelta(1), 23)
    assert message.lines == [
        f"The office: the daily deal for {Words('en').day(day)}",
        "1. Bo: all cards up in 2:31",
        "2. Ada: 17 cards up",
        *("", "Standings that week", "1. Bo: 2 points", "2. Ada: 1 point"),
    ]
    assert not re.search(rf"Outsider|{DEAL.seed}|\b[2-9ATJQK][CDHS]\b", str(message.body))
    assert len(await club.next_morning()) == 1, "nobody played"
    assert (club.chat.requests, (await club.state()).waiting) == (1, 0)


async def test_a_season_gives_its_standings_each_morning_and_its_champion_once(club):
    ada, bo, _ = club.people
    today, group = club.node.contests.daily.today(), await club.node.groups.membership.get(club.id)
    for name, first, last in (("Long ago", -9, -1), ("Spring", 0, 1), ("Unplayed", 2, 2)):
        days = {"first_day": today + timedelta(first), "last_day": today + timedelta(last)}
        await club.node.groups.seasons.start(
            group, ada.id, NewSeason(name=name, best_dailies=2, **days)
        )
    await club.site.attempt(seat(ada, 9), today - timedelta(1))
    for _ in range(2):
        for one in (seat(ada, 17), seat(bo, 30)):
            await club.site.attempt(one)
        await club.next_morning()
        await club.after(MINUTE)
    for _ in range(3):
        await club.next_morning()
        await club.after(MINUTE)

    first, last, champion = club.chat.messages
    (gold, silver, *_), spring = SCALE, (await club.node.groups.seasons.of(group))[1]
    assert first.lines[4:] == [
        "Standings in Spring",
        *(f"1. Bo: {gold} points", f"2. Ada: {silver} points"),
    ]
    assert last.lines[1:] == ["1. Bo: 30 cards up", "2. Ada: 17 cards up"]
    assert champion.lines == [
        *("The office: Spring is over", "Bo is the champion! 🏆"),
        *(f"1. Bo: {2 * gold} points", f"2. Ada: {2 * silver} points"),
    ]
    assert champion.links[0].endswith(f"/g/{group.members_link}/seasons/{spring.id}")


async def test_a_post_lets_nobody_in_whom_the_owner_or_the_operator_has_shut_out(
    open_site, stand_in
):
    club = await Club.found(await open_site(), "The office", "Ada")
    await club.connect(await stand_in())
    await (await open_site(private=True)).node.admin.chats.send_test("", club.id)
    (link,), (reader,) = club.chat.messages[0].links, await club.site.people("Reader")
    assert link.startswith("http://127.0.0.1:8080/g/") and "#" not in link
    assert await reason_for(reader.api.join_group(link)) == "not_in_group"
    assert (await club.people[0].api.group(link)).name == "The office"


async def test_a_reminder_comes_once_before_each_weeks_match(club):
    _, match = await schedule(club, 60 * MINUTE, races=3, weekly=True, zone="UTC")
    assert await club.after(40 * MINUTE) == []
    await club.after(5 * MINUTE)
    (message,) = await club.after(5 * MINUTE)
    time = f"{match.starts_at // (60 * MINUTE) % 24:02}:{match.starts_at // MINUTE % 60:02}"
    assert message.lines == [
        "The office: a match starts in 15 minutes",
        f"3 races, at {time} (UTC). It starts by itself, with whoever is there.",
    ]
    await club.node.groups.schedules.change(
        club.id, lambda it, now: it.replaced(it.next, it.next.passed(now))
    )
    _, again = await club.after(7 * DAY)
    assert again.lines[0].endswith("in 10 minutes") and again.id != message.id


async def test_a_reminder_that_waited_is_dropped_if_its_match_is_off_or_has_begun(club):
    club.chat.next = [500, 500]
    group, match = await schedule(club, 10 * MINUTE)
    await club.after()
    await club.node.groups.schedules.cancel(group, group.owner, match.id)
    await club.after(MINUTE)
    await schedule(club, 10 * MINUTE)
    await club.after()
    await club.after(11 * MINUTE)
    (message,) = await club.after(MINUTE)
    assert message.lines[0] == "The office: the match is called off"
    assert (club.chat.requests, (await club.state()).waiting) == (3, 0)


async def test_the_chat_is_told_when_a_match_is_moved_or_called_off_after_its_reminder(club):
    schedules = club.node.groups.schedules
    group, weekly = await schedule(club, 10 * MINUTE, weekly=True, zone="UTC")
    _, single = await schedule(club, 12 * MINUTE)
    _, distant = await schedule(club, 60 * MINUTE)
    await club.after()
    assert len(await club.after(MINUTE)) == 2
    later = Rescheduling(starts_at=weekly.starts_at + 120 * MINUTE, only=weekly.starts_at)
    await schedules.move(group, group.owner, weekly.id, later)
    await schedules.cancel(group, group.owner, distant.id)
    *_, moved = await club.after(MINUTE)
    assert moved.lines[0] == "The office: the match has moved"
    assert f"at {moment(later.starts_at):%H:%M} (UTC)" in moved.lines[1]
    await schedules.cancel(group, group.owner, single.id)
    *_, off = await club.after(MINUTE)
    assert off.lines[0] == "The office: the match is called off"
    assert len(await club.after(20 * MINUTE)) == 4


async def test_no_player_can_make_it_chatty(club):
    for scheduled in [False] * 5 + [True]:
        await club.play_match(scheduled=scheduled)
        await club.after(MINUTE)
    assert len(club.chat.messages) == 4
    group, match = await schedule(club, 10 * MINUTE)
    for _ in range(MOST_OF_A_KIND + 2):
        later = Rescheduling(starts_at=club.node.store.now() + 10 * MINUTE)
        await club.node.groups.schedules.move(group, group.owner, match.id, later)
        await club.after(MINUTE)
    assert len(club.chat.messages) == 4 + MOST_OF_A_KIND
    await club.after(DAY)
    await club.play_match(club.people[0])
    assert len(await club.after(MINUTE)) == 4 + MOST_OF_A_KIND, "one player is no podium"


@pytest.mark.parametrize("service", ["slack", "teams", "discord", "json"])
async def test_names_stay_text(site, stand_in, service):
    name = "<!here> @here {{DATE(x)}} *<http://b|c>*"
    club = await Club.found(site, name, *NAMES)
    await club.connect(await stand_in(service))
    for place, person in enumerate(club.people):
        await site.attempt(seat(person, 40 - place))
    (message,) = await club.next_morning()
    assert message.obeyed == []
    assert message.links == ["http://127.0.0.1:8080/daily"]
    assert f"{name}: the daily deal" in message.lines[0]
    assert message.lines[1:7] == [f"{n + 1}. {it}: {40 - n} cards up" for n, it in enumerate(NAMES)]


@pytest.mark.parametrize("service", ["slack", "discord"])
async def test_the_longest_names_fit_in_a_post(site, stand_in, service):
    tower = "&" + "\N{COMBINING LOW LINE}" * 11
    club = await Club.found(site, tower * 40, *(tower * 23 + str(n) for n in range(8)))
    await club.connect(await stand_in(service))
    for person in club.people:
        await site.attempt(seat(person, 52))
    (message,) = await club.next_morning()
    assert message.lines[1].startswith(f"1. {tower}") and message.links


async def test_a_post_that_waited_names_no_deleted_or_banned_player(club):
    ada, bo, _ = club.people
    club.chat.next = [500]
    await club.play_match()
    await club.after()
    await ada.api.delete_me()
    await club.node.admin.moderation.ban("", bo.id, banned=True)
    (message,) = await club.after(MINUTE)
    assert message.lines[1:] == ["1. A former player: 2 points", "2. Cy: 1 point"]


async def test_a_new_chat_and_a_rebuild_post_no_history(site, stand_in):
    club = await Club.found(site, "The office", "Ada", "Bo")
    await site.attempt(seat(club.people[0], 9), club.node.contests.daily.today() - timedelta(1))
    await club.play_match()
    await club.connect(await stand_in())
    assert await club.after(MINUTE) == []
    await club.play_match()
    await club.after()
    await club.node.results.ledger.rebuild()
    assert len(await club.after(MINUTE)) == 1


async def test_a_restore_keeps_the_chat_and_posts_no_history(club, tmp_path):
    club.chat.next = [500]
    await club.site.attempt(seat(club.people[0], 9))
    await club.play_match()
    await club.after()
    await take_backup(club.node.store, tmp_path / "backup")
    await club.after(MINUTE)
    assert len(await club.next_morning()) == 2

    with open_backup(tmp_path / "backup") as backup:
        await restore_backup(club.node.settings, backup, replace=True)
    await club.after(MINUTE)
    assert len(await club.after(MINUTE)) == 2
    await club.play_match()
    assert len(await club.after(MINUTE)) == 3


async def test_a_group_that_ends_takes_its_address_along(club):
    await club.play_match()
    for person in club.people:
        await club.node.groups.membership.leave(club.id, person.id)
    assert await club.after() == []
    assert await club.node.store.client.keys("kabal:{chat}:*") == [keys.CHATS_CURSOR.encode()]


def test_both_languages_have_the_same_keys_and_placeholders():
    def shape(language):
        return {key: {*re.findall(r"\{(\w+)", text)} for key, text in catalogue(language).items()}

    assert shape("nb") == shape("en")


async def test_a_challenge_is_posted_once_when_it_has_ended_and_only_if_it_was_played(club):
    node, (ada, bo, _) = club.node, club.people
    id, unplayed = [await made_up_challenge(node, ada.id, club.id) for _ in range(2)]
    for one in (seat(ada, 17), seat(bo, 52, 151)):
        await made_up_try(node, id, one)
    assert await club.after() == []
    for each in (id, unplayed):
        await node.contests.challenges.close(each, ada.id)
    await node.contests.challenges.sweep()
    for _ in range(3):
        await club.after(MINUTE)
    (message,) = club.chat.messages
    assert message.body["link"].endswith(f"/c/{id}")
    assert message.lines == [
        *("The office: the challenge is over", "1. Bo: all cards up in 2:31", "2. Ada: 17 cards up")
    ]


async def test_a_challenge_whose_time_ran_out_in_a_backup_is_not_posted(club, tmp_path):
    id = await made_up_challenge(club.node, club.people[0].id, club.id)
    await made_up_try(club.node, id, seat(club.people[1], 9))
    await take_backup(club.node.store, tmp_path / "backup")
    move_clock(club.node, 2 * DAY)
    with open_backup(tmp_path / "backup") as backup:
        await restore_backup(club.node.settings, backup, replace=True)
    await club.after(MINUTE)
    assert (await club.node.contests.challenges.state(id)).ended_at
    assert await club.after(MINUTE) == []
