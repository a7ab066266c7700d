"""What each player is told, and what nobody is."""

from kabal_protocol.api.schedule import Scheduling
from kabal_server.contests import keys
from kabal_server.news.items import words_for
from kabal_server.news.words import Words
from tests.support.challenges import challenge_by, made_up_challenge, made_up_try, take
from tests.support.clubs import DAY, MINUTE, move_clock
from tests.support.races import seat
from tests.support.servers import eventually


async def told(node, person):
    return [words_for(it, Words("en"))[0] for it in await node.news.items.of(person.id)]


async def test_two_friends_hear_of_a_challenge_and_of_the_try_that_closed_it(server, arrive):
    ada, bo = await arrive(server), await arrive(server)
    group = (await ada.api.create_group("Siblings")).id
    await bo.api.join_group(group)
    id, line = await challenge_by(server, ada, group=group)
    for player, who in ((ada, None), (bo, ada.name)):
        (item,) = await player.api.news()
        assert (item.kind, item.link, item.who) == ("challenge_waits", f"/c/{id}", who)

    await take(ada, id, line, cards=2)
    assert await ada.api.news() == []
    await take(bo, id, line, cards=5)
    assert (await bo.api.challenge(id)).closed
    (item,) = await ada.api.news()
    assert (item.kind, item.who, item.by_cards) == ("beaten", bo.name, 3)
    assert server.json("/api/home", token=ada.token)["news"] == [item.model_dump()]
    assert [(it.kind, it.rank) for it in await bo.api.news()] == [("challenge_closed", 1)]

    code = await bo.api.race_now(group)
    await bo.join(code)
    item = (await ada.api.news())[0]
    assert (item.kind, item.link, item.who) == ("room_has_people", f"/r/{code}", bo.name)
    assert len(await bo.api.news()) == 1
    await bo.leave()
    await eventually(lambda: len(server.json("/api/me/news", token=ada.token)["items"]) == 1)


async def test_only_a_later_and_better_try_that_counts_beats_you(site):
    node, (ada, bo, cy, di) = site.node, await site.people("Ada", "Bo", "Cy", "Di")
    id = await made_up_challenge(node, ada.id)
    await made_up_try(node, id, seat(bo, 52, 100))
    assert await told(node, ada) == ["Bo has played. Your turn!"]
    await made_up_try(node, id, seat(ada, 52, 120))
    assert await told(node, ada) == await told(node, bo) == []
    await made_up_try(node, id, seat(cy, 52, 120))
    assert await told(node, ada) == ["Cy has played your challenge"]

    await made_up_try(node, id, seat(di, 52, 88))
    (item,) = await node.news.items.of(bo.id)
    assert words_for(item, Words("nb")) == ("Di slo deg", "Med 12 sekunder. Utfordre tilbake!")
    assert {*await node.news.items.concerned_by(id)} == {ada.id, bo.id, cy.id, di.id}
    await node.players.update(di.id, banned=1)
    assert await told(node, bo) == []

    await node.contests.challenges.close(id, ada.id)
    assert await told(node, bo) == ["You won the challenge!"]
    assert await told(node, cy) == ["Bo won the challenge"]
    move_clock(node, 8 * DAY)
    assert await told(node, bo) == []


async def test_a_planned_match_is_news_for_members_just_before_it(club):
    node, (outsider,) = club.node, await club.site.people("Outsider")
    group = await node.groups.membership.get(club.id)
    wanted = Scheduling(starts_at=node.store.now() + 20 * MINUTE)
    await node.groups.schedules.add(group, group.owner, wanted)
    assert await told(node, club.people[1]) == await node.news.items.concerned_by_clock() == []
    move_clock(node, 6 * MINUTE)
    assert await told(node, club.people[1]) == ["The office: The match starts soon"]
    assert await told(node, outsider) == []
    assert {*await node.news.items.concerned_by_clock()} == {*group.members}


async def test_a_damaged_challenge_takes_no_other_news_with_it(site):
    (ada,) = await site.people("Ada")
    damaged, _ = [await made_up_challenge(site.node, ada.id) for _ in range(2)]
    await site.node.store.call("SET", keys.of_challenge(damaged, "deal"), "{")
    assert await told(site.node, ada) == ["A challenge waits for you"]
