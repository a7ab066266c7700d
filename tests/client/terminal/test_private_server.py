import asyncio
import fcntl

from tests.support.servers import eventually
from tests.support.typist import Command, home_in


def is_free(lock):
    with lock.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


async def test_a_private_server_dies_with_its_client_and_keeps_its_data(tmp_path, start_server):
    env = home_in(tmp_path)
    private = tmp_path / "data" / "private"
    with Command("play", env=env) as first:
        await first.see("What shall we call you?")
        first.type("Ada\n")
        await first.see("On a server of your own")
        first.type("f")
        await first.see("Who is here")
        first.type("t")
        await first.see("30 min")
        first.type("1")
        await first.see("Time limit  3 min")
        await asyncio.to_thread(start_server, data_dir=tmp_path / "data")
        assert not is_free(private / "server.lock")
        first.process.kill()
    await eventually(lambda: all(map(is_free, private.glob("*.lock"))))

    with Command("play", env=env) as second:
        await second.see("Time limit  3 min")
        assert "What shall we call you?" not in second.text
        second.type("\x03")
        assert await second.end() == 0
        assert all(map(is_free, private.glob("*.lock")))
