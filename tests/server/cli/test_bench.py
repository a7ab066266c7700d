import json

import pytest

from tests.support.servers import kabal


@pytest.mark.slow
def test_the_bench_plays_legal_games_beside_an_echo_even_where_the_server_is_private():
    ran = kabal("bench", "--players", 6, "--seconds", 1, "--json", private=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    figures = json.loads(ran.stdout)
    echo, node = figures["echo"], figures["kabal"]
    assert echo["moves_a_second"] > 0 and echo["redis_cpu_us_a_move"] == 0
    assert node["moves_a_second"] > 0 and node["redis_cpu_us_a_move"] > 0
