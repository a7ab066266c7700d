"""A new name, a deletion and a sign-out reach everywhere."""

from kabal_client import open_api
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.matches import put_up
from tests.support.playing import reason_for
from tests.support.servers import eventually


def is_in_the_stores_file(server, text):
    try:
        files = (server.data_dir / "appendonlydir").iterdir()
        return any(text.encode() in file.read_bytes() for file in files)
    except FileNotFoundError:  # It is being written afresh.
        return True


async def test_an_old_name_leaves_every_room_and_the_stores_file_and_a_move_is_announced(
    start_server, arrive
):
    server = start_server(erase_seconds=0.5, public_url="http://old.example")
    ada, friend, chaser = [await arrive(server, name) for name in ("Adalberta", "Bo", "Cy")]
    code = await friend.create_room(deck=OPEN_DECK)
    await ada.join(code)
    await friend.start()
    await put_up({ada: 2, friend: 1})
    await chaser.race_ghost(ada.race_id, 1)
    await ada.play_daily()
    assert is_in_the_stores_file(server, "Adalberta")

    await ada.api.rename("Bertolina")
    for other in (friend, chaser):
        await other.wait_until(lambda other=other: "Bertolina" in str(other.room))
        assert "Adalberta" not in str(other.room)
    await eventually(lambda: not is_in_the_stores_file(server, "Adalberta"))
    await ada.api.delete_me()
    for other in (friend, chaser):
        await other.wait_until(lambda other=other: "Bertolina" not in str(other.room))
    await eventually(lambda: not is_in_the_stores_file(server, "Bertolina"))

    server.stop()
    server.start()
    again = await arrive(server, token=friend.token)
    assert [result.name for result in again.room.race.results] == ["", "Bo"]
    assert "address has changed" not in server.log.read_text()
    server.stop()
    server.start(public_url="http://new.example")
    await eventually(lambda: "I have played here before" in server.log.read_text())
    assert "changed from http://old.example to http://new.example" in server.log.read_text()


async def test_a_signed_out_device_is_refused_and_starts_nothing(server, arrive):
    ada = await arrive(server)
    token = (await ada.api.redeem_link(await ada.api.make_link())).token
    lost = await arrive(server, token=token)
    await ada.api.sign_out_others()
    assert await reason_for(lost.play_daily()) == "bad_token"
    assert (await ada.api.daily()).attempt.state == "none"


async def test_signing_out_takes_a_seat_from_that_device_and_from_no_other(server, start_race):
    kept, lost = await start_race(server, deck=OPEN_DECK)
    await kept.api.redeem_link(await kept.api.make_link())
    await kept.api.sign_out_others()
    await kept.play(OPEN_LINE[0])

    token = (await lost.api.redeem_link(await lost.api.make_link())).token
    async with open_api(server.url, token) as at_home:
        await at_home.sign_out_others()
    assert await reason_for(lost.wait_until(lambda: False)) == "bad_token"
    await kept.wait_until(lambda: [member.away for member in kept.room.members] == [False, True])
