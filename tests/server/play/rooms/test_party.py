"""Teams, parties and made-up names, as pure transitions."""

from collections import Counter
from dataclasses import replace

import pytest

from kabal_client.terminal.race.lanes import lanes_of
from kabal_client.terminal.room.counting import ranking_in_words
from kabal_protocol.wire.matches import MatchChoice
from kabal_protocol.wire.shapes import Rules
from kabal_server.play.rooms import (
    lobby,
    made_up_names,
    match_play,
    party,
    racing,
    scheduled,
    teams,
)
from kabal_server.play.rooms.merging import merged
from kabal_server.play.rooms.player_changes import expel, renamed
from kabal_server.play.rooms.public_state import public_state_of
from kabal_server.play.rooms.room import Upcoming
from kabal_server.play.rooms.timers import advance, next_due
from kabal_server.players.names import check_name
from tests.support.rooms import (
    STAND_IN,
    away,
    end,
    join,
    reason,
    room_of,
    start,
    up,
)

PARTY, PAUSE = MatchChoice(races=2, teams=2, party=True), 15_000


def at(now, room):
    return advance(room, STAND_IN, now)


def chosen(players, choice=PARTY):
    return at(0, match_play.choose(room_of(*players), players[0], choice))


def begun(room):
    return start(match_play.begin(room, "m", room.next_match, PAUSE, 10), 10)


def shown(room, field):
    return [getattr(member, field) for member in public_state_of(room).members]


@pytest.mark.parametrize("by_owner", [True, False])
def test_changing_a_partys_rules_does_not_pick_those_of_a_planned_match(by_owner):
    own = Rules(time_limit=900)
    room = lobby.configure(room_of("a"), "a", own, None, owns_group=by_owner)
    room = match_play.choose(room, "a", PARTY)
    room = lobby.configure(room, "a", Rules(time_limit=60), None, owns_group=not by_owner)
    assert scheduled.make_way(room, 0).rules == (own if by_owner else Rules())


def test_a_party_brings_its_rules_and_gives_the_rooms_own_back():
    own = Rules(time_limit=900, difficulty="hard")
    room = match_play.choose(replace(room_of("a"), rules=own), "a", PARTY)
    assert (room.rules.draw, room.rules.difficulty) == (1, "easy")
    assert begun(room).race.kind.unranked == "party"
    room = match_play.choose(room, "a", MatchChoice(teams=2))
    assert (room.rules, begun(room).race.kind.unranked) == (own, None)


def test_a_planned_match_is_not_taken_for_the_party_that_was_chosen():
    room = scheduled.expect(chosen("ab"), Upcoming(starts_at=5, races=3))
    room = at(10, start(scheduled.begin(scheduled.make_way(room, 5), "m", PAUSE, 10), 10))
    assert (room.race.rules.draw, room.race.kind.unranked, room.teams) == (3, None, None)
    assert not public_state_of(room).match.can_end


@pytest.mark.parametrize(("short_notice", "word"), [(False, "Ranked"), (True, "Friendly")])
def test_a_latecomer_plays_a_ranked_game_if_the_match_scores_in_a_season(short_notice, word):
    soon = Upcoming(starts_at=5, races=3, short_notice=short_notice)
    room = start(scheduled.begin(scheduled.expect(room_of("a", "b"), soon), "m", PAUSE, 10), 10)
    race = public_state_of(lobby.jump_in(join(room, "c", 20), "c", "r1")).race
    assert (race.counting.left_out, ranking_in_words(race, "c")) == (["c"], word)


@pytest.mark.parametrize("language", [None, "en"])
@pytest.mark.parametrize("how", ["banned", "banned after leaving", "removed"])
def test_whoever_is_thrown_out_leaves_the_screens_at_once(how, language):
    room = at(10, made_up_names.replace_all(begun(chosen("abc")), "a", language))
    room = lobby.leave(room, "b", 15) if "leaving" in how else room
    room = at(20, lobby.remove(room, "a", "b", 20) if how == "removed" else expel(room, "b", 20))
    state = public_state_of(room)
    assert [lane.seat.player for lane in lanes_of(state, state.race, {})] == ["a", "c"]
    assert [member.player for member in state.members] == ["a", "c"]
    results = public_state_of(end(room, up(1, 5), up(2, 5), up(1, 9))).race.results
    assert [(it.name, it.label) for it in results if it.player == "b"] == [("", "")]


@pytest.mark.parametrize("count", [2, 3, 4])
def test_teams_are_even_in_the_lobby_with_bots_and_without_watchers(count):
    room = chosen("abcdefghij", MatchChoice(teams=count))
    room = at(0, lobby.add_bot(join(room, "w", role="watcher"), "a", "bot:1", "regular"))
    sizes = Counter(shown(room, "team"))
    assert sizes.pop(None) == 1
    assert set(sizes) == set(range(1, count + 1))
    assert max(sizes.values()) - min(sizes.values()) == 1


def test_the_start_makes_up_for_leavers_unless_the_host_has_arranged_the_teams():
    room = at(0, lobby.leave(lobby.leave(chosen("abcdef"), "b", 0), "d", 0))
    assert shown(room, "team") == [1, 1, 1, 2]
    assert shown(begun(room), "team") == [1, 1, 2, 2]
    assert shown(begun(teams.move(room, "a", "f", 1)), "team") == [1, 1, 1, 1]
    assert reason(teams.move, room, "a", "f", 3) == "no_such_team"
    assert reason(teams.move, room, "c", "f", 1) == "not_host"


def test_a_latecomer_plays_at_once_in_the_smallest_team_and_a_leaver_comes_back_to_their_own():
    room = at(20, lobby.leave(begun(chosen("abcd")), "d", 20))
    room = at(30, join(room, "e", 30))
    assert room.race.seats[-1].late
    room = at(40, join(room, "d", 40))
    assert room.match.teams.of == {"a": 1, "b": 2, "c": 1, "d": 2, "e": 2}


def test_a_race_ends_when_all_who_are_present_are_done_and_the_next_follows_with_no_host():
    room = away(begun(chosen("abc")), "a", 1000)
    room = racing.give_up(racing.give_up(room, "b", "r1", 2000), "c", "r1", 2000)
    due = 1000 + party.AWAY_MS
    assert party.race_ends_at(room) == next_due(room, STAND_IN, 2000) == due
    assert party.race_ends_at(join(room, "a", 3000)) is None
    assert at(due - 1, room).race.closed_at is None
    room = end(at(due, room), up(1, 5), up(2, 5), up(3, 5))
    assert not racing.rematch_agreed(at(due + PAUSE - 1, room))
    assert racing.rematch_agreed(at(due + PAUSE, room))


def test_an_absent_teacher_leaves_no_pupil_in_charge_of_the_party_or_its_names():
    room = away(made_up_names.replace_all(chosen("abc"), "a", "en"), "a", 0)
    assert at(STAND_IN, begun(room)).acting_host == "a"
    room = at(STAND_IN, room)
    assert room.acting_host == "b"
    room = made_up_names.replace_one(room, "b", "c", "en")
    assert reason(made_up_names.replace_one, room, "b", "c", None) == "not_host"
    assert reason(made_up_names.replace_all, room, "b", None) == "not_host"


def test_after_a_restart_the_first_to_be_back_does_not_end_the_race_for_the_rest():
    room = racing.give_up(begun(chosen("ab")), "a", "r1", 20)
    room = at(60_000, away(away(room, "a", 30), "b", 30))
    assert at(60_001, join(room, "a", 60_000)).race.closed_at is None


def test_a_replaced_name_stays_through_a_rename_a_return_and_a_merge():
    room = start(renamed(room_of("a", "b", "c"), ["b"], "Rude"))
    assert shown(room, "newness") == [1, 4, 3]
    room = made_up_names.replace_one(room, "a", "b", "en")
    assert made_up_names.replace_one(room, "a", "b", "en") == room
    name = shown(room, "name")[1]
    room = end(renamed(room, ["b"], "Rude too"), up(1, 5), up(2, 5), up(3, 5))
    room = at(0, made_up_names.replace_all(made_up_names.replace_all(room, "a", "nb"), "a", None))
    assert "Rude" not in public_state_of(room).model_dump_json()
    assert shown(room, "label") == ["a", name, "c"]
    assert shown(join(at(0, lobby.leave(room, "b", 0)), "b"), "name")[-1] == name
    assert "Rude" not in public_state_of(merged(room, "c", "b", "Rude", 0)).model_dump_json()
    assert shown(made_up_names.replace_one(room, "a", "b", None), "name")[1] == "Rude too"
    assert reason(made_up_names.replace_one, room, "c", "b", "en") == "not_host"
    assert reason(made_up_names.replace_one, room, "a", "stranger", "en") == "not_in_room"


@pytest.mark.parametrize("language", made_up_names.WORDS)
def test_a_full_room_gets_names_that_all_differ(language):
    room = at(0, made_up_names.replace_all(room_of(*map(str, range(99))), "0", language))
    names = shown(at(0, join(room, "99")), "label")
    assert names[:99] == shown(room, "label")
    assert len({check_name(name) for name in names if name.replace(" ", "").isalpha()}) == 100
