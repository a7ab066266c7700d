"""What a ban and a strike leave to be seen, and what a banned player can still do."""

from kabal_client import open_api
from tests.support.office import group_of, in_order, play_match
from tests.support.playing import reason_for
from tests.support.races import seat


async def test_a_struck_or_banned_winner_is_marked_and_never_named(site):
    ada, bo, cy = await site.people("Ada", "Bo", "Cy")
    group, moderation = await group_of(cy, bo, ada), site.node.admin.moderation
    race = await play_match(site, group, in_order(ada, bo, cy))
    await site.node.results.ledger.count(race)

    async def shown():
        replay, (past,) = await cy.api.race(race.id), (await cy.api.group_races(group)).races
        assert (await cy.api.player_races(cy.id)).races == [past]
        struck = [result.name for result in replay.results if result.struck]
        return struck, replay.counting.counts_for, past.struck, past.winners, past.own.place

    assert await shown() == ([], "all", False, ["Ada"], 3)
    await moderation.strike("", race.id, 1, struck=True)
    await moderation.ban("", ada.id, banned=True)
    assert await shown() == (["Ada", "Bo"], "time", True, ["Cy"], 1)
    assert "Ada" not in (await cy.api.group(group)).matches[0].champions
    await moderation.strike("", race.id, None, struck=True)
    assert await shown() == (["Ada", "Bo", "Cy"], "none", True, [], None)
    await moderation.strike("", race.id, None, struck=False)
    await moderation.ban("", ada.id, banned=False)
    assert await shown() == ([], "all", False, ["Ada"], 3)


async def test_a_banned_player_takes_and_deletes_their_data_and_stays_off_the_boards(open_site):
    site = await open_site(private=True)
    people = [await site.node.players.create(name) for name in ("Cheat", "Bo", "Cy")]
    await site.race(*(seat(player.id, 52, 100 + n) for n, (player, _) in enumerate(people)))
    (cheat, token), (_, bos_token), _ = people
    await site.node.admin.moderation.ban("", cheat.id, banned=True)
    async with open_api(site.url, token) as api:
        assert await reason_for(api.my_name()) == await reason_for(api.rename("X")) == "banned"
        assert [race.results[0].name for race in (await api.my_data()).races] == ["Cheat"]
        await api.delete_me()
        assert await reason_for(api.my_data()) == "not_invited"
    await site.node.results.ledger.rebuild()
    wins = await (await site.api_for(bos_token)).board("wins")
    assert [entry.name for entry in wins.entries] == ["Bo"]


async def test_namesakes_are_told_apart_found_by_label_and_merged_under_one_label(site):
    first, second = await site.people("Ola", "Ola")
    await group_of(second)
    await site.attempt(seat(second.id, 52, 100))
    race = await site.race(seat(first.id, 52, 100), seat(second.id, 52, 101))
    admin = site.node.admin

    async def labels():
        return [result.label for result in (await site.api.race(race.id)).results]

    async def found(typed):
        searched = (await admin.overview.players(typed)).players
        asked = await admin.way_back.ask(typed, "")
        (request,) = [
            it for it in (await admin.way_back.waiting()).requests if it.number == asked.number
        ]
        assert sorted(request.players, key=str) == sorted(searched, key=str)
        return sorted((it.name, it.games, it.streak, it.groups) for it in searched)

    assert await labels() == ["Ola", "Ola (2)"]
    assert await found("Ola") == [("Ola", 1, 0, []), ("Ola (2)", 2, 1, ["Office"])]
    assert await found("ola (2)") == [("Ola (2)", 2, 1, ["Office"])]
    await admin.moderation.merge("", second.id, first.id)
    assert await labels() == ["Ola (2)", "Ola (2)"]
    await admin.moderation.rename("", second.id, "Ola")
    assert await found("Ola (2)") == [("Ola", 2, 1, ["Office"])]
