"""The page takes a racer's colour from the last digit of their id."""


async def test_those_who_arrive_one_after_another_get_colours_of_their_own(server, arrive):
    host, *guests = [await arrive(server) for _ in range(16)]
    assert len({player.id[-1] for player in (host, *guests)}) == 16

    await host.create_room()
    for level in ("beginner", "regular", "expert"):
        await host.add_bot(level)
    assert [bot.player[-1] for bot in host.room.members[1:]] == ["0", "1", "2"]
