from kabal_client.terminal import arriving
from kabal_client.terminal.links import Invitation, read_invitation
from tests.support.challenges import challenge_by, take
from tests.support.typist import at_terminal


def test_a_challenges_link_is_read_under_a_path_and_with_an_invitation():
    secret = "a" * 16
    assert read_invitation(f"Will you play? https://example.org/kabal/c/0a1b#{secret}.") == (
        Invitation("https://example.org/kabal", challenge="0a1b", secret=secret)
    )


async def test_a_link_gives_a_try_with_lanes_then_the_table_and_one_back(server, arrive):
    ada = await arrive(server, "[b]Adalind")
    id, line = await challenge_by(server, ada)
    await take(ada, id, line)
    invitation = read_invitation((await ada.api.challenge(id)).link)
    async with (
        arriving.arrive(server.url, "Bo", invitation) as bo,
        at_terminal(bo, server, challenge=id) as terminal,
    ):
        await terminal.see("[b]Adalind")
        await terminal.see("Done in")
        terminal.type("gg")
        await terminal.see("You 0, [b]Adalind 1")
        await terminal.see("0 cards")
        terminal.type("\n")
        await terminal.see("Still to play: [b]Adalind, Bo")
        back = (await ada.api.challenge(id)).next
        await terminal.see(f"/c/{back}")
        terminal.type("\n")
        await bo.wait_until(lambda: bo.room and bo.room.race and bo.room.race.challenge == back)

    async with (
        arriving.arrive(server.url, "Bo", invitation) as bo,
        at_terminal(bo, server, challenge=id) as terminal,
    ):
        await terminal.see("A challenge from [b]Adalind")
        await terminal.see("Challenge back")
