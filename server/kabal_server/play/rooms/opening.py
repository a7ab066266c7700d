"""New rooms of each kind, before anyone has joined them."""

from dataclasses import replace
from typing import get_args

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.requests import DealChoice
from kabal_protocol.wire.shapes import BotLevel, Millis, Rules
from kabal_server.play.deals.deal import Deal
from kabal_server.play.kinds import Ghost, Practice, Rival, Try
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.races.outcomes import BOT, GHOST_OF
from kabal_server.play.rooms import lobby
from kabal_server.play.rooms.room import Member, Room
from kabal_server.players.players import Player


def room_for_friends(host: Player, now: Millis, group: str | None = None) -> Room:
    awaited = Member(player=host.id, name=host.name, away_since=now)
    return Room(code="", host=host.id, group=group, members={host.id: awaited})


def room_for_practice(player: Player, rules: Rules, deal: DealChoice, now: Millis) -> Room:
    room = replace(_with_hints(room_for_friends(player, now)), kind=Practice())
    return lobby.configure(room, player.id, rules, deal)


def room_for_try(player: Player, kind: Try, deal: Deal, rules: Rules, now: Millis) -> Room:
    room = replace(room_for_friends(player, now), kind=kind, chosen_deal=deal, rules=rules)
    return room if kind.is_first else _with_hints(room)


def room_for_ghost(player: Player, race: ArchivedRace, seat: int, name: str, now: Millis) -> Room:
    id = GHOST_OF + runner_in(race, seat)
    ghost = Member(player=id, name=name, kind="ghost", recorded_in=(race.id, seat))
    room = room_for_friends(player, now).with_member(ghost)
    return replace(room, kind=Ghost(recorded_in=ghost.recorded_in), rules=race.rules)


def room_for_rival_bot(
    player: Player, level: BotLevel, win_ms: int, rules: Rules, now: Millis
) -> Room:
    id = f"{BOT}rival{get_args(BotLevel).index(level)}"
    bot = Member(player=id, name=lobby.BOT_NAMES[level], kind="bot", level=level, win_ms=win_ms)
    room = room_for_friends(player, now).with_member(bot)
    return replace(room, kind=Rival(against="bot"), rules=rules)


def runner_in(race: ArchivedRace, seat: int) -> str:
    if seat >= len(race.racers) or not race.racers[seat].is_player:
        raise Refused(Reason.NO_SEAT, "no player's run is in that seat")
    if not race.has_ghosts:
        raise Refused(Reason.NO_SEAT, "a game whose cards the client held is nobody's ghost")
    return race.racers[seat].player


def _with_hints(room: Room) -> Room:
    return room.with_member(replace(room.member(room.host), hints=True))
