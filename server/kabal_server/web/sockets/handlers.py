"""What each request does."""

import secrets
from collections.abc import Callable
from typing import assert_never, get_args

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.tips import hint
from kabal_protocol.wire import requests as ask
from kabal_protocol.wire.events import Done, Reaction, TableState
from kabal_protocol.wire.matches import MatchChoice
from kabal_protocol.wire.shapes import BotLevel, Hint
from kabal_server.play.races.outcomes import BOT
from kabal_server.play.rooms import lobby, made_up_names, match_play, pausing, racing, teams
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.sequencer import snapshot_of
from kabal_server.web.sockets import entering
from kabal_server.web.sockets.session import Session


async def handle(session: Session, request: ask.AnyRequest) -> Done:
    concerns_the_game = not isinstance(request, ask.Ping | ask.React)
    if session.game and concerns_the_game:
        await session.game.all_stored()  # A request never overtakes a move.
    found = await _dispatch(session, request)
    if session.game and concerns_the_game:
        await session.game.send_snapshot()
    if session.feed:
        session.feed.catch_up(session.sender)
    return Done(
        id=request.id,
        now=session.floors.store.now(),
        code=session.feed.room.code if session.feed else None,
        hint=found if isinstance(found, Hint) else None,
        table=found if isinstance(found, TableState) else None,
    )


async def _dispatch(session: Session, request: ask.AnyRequest) -> Hint | TableState | None:
    me, change = session.player.id, session.change_room
    match request:
        case ask.Ping():
            pass
        case ask.CreateRoom():
            await entering.create_room(session, request)
        case ask.Practise():
            await entering.practise(session, request)
        case ask.PlayDaily():
            await entering.play_daily(session, request)
        case ask.PlayChallenge():
            await entering.play_challenge(session, request)
        case ask.RaceGhost():
            await entering.race_ghost(session, request)
        case ask.RaceRival():
            await entering.race_rival(session, request)
        case ask.Join():
            await entering.join(session, request)
        case ask.Leave():
            await session.leave()
        case ask.Configure(rules=rules, deal=deal):
            if rules:  # The room's too, or rules that say nothing of the draw would change it.
                session.check_can_play(rules, session.in_room().room.rules)
            if deal and session.feed:
                chosen_deal = lobby.deal_for(deal, session.feed.room)
                await session.floors.contests.challenges.check_not_secret(chosen_deal, me)
            owns = await _owns_group(session)
            await change(lambda room, now: lobby.configure(room, me, rules, deal, owns_group=owns))
        case ask.GiveHelp(player=player, hints=hints, head_start=seconds):
            await change(lambda room, now: lobby.give_help(room, me, player, hints, seconds))
        case ask.AddBot(level=level):
            shade = get_args(BotLevel).index(level)  # An id's last digit is its colour.
            bot = f"{BOT}{await session.once(request, _new_id)}{shade}"
            await change(lambda room, now: lobby.add_bot(room, me, bot, level))
        case ask.Remove(player=player):
            await change(lambda room, now: lobby.remove(room, me, player, now))
        case ask.Readmit(player=player):
            await change(lambda room, now: lobby.readmit(room, me, player))
        case ask.HandOver(player=player):
            await change(lambda room, now: lobby.hand_over(room, me, player))
        case ask.Lock(locked=locked):
            await change(lambda room, now: lobby.lock(room, me, locked))
        case ask.ReplaceName(player=player, language=language):
            await change(lambda room, now: made_up_names.replace_one(room, me, player, language))
        case ask.MakeUpNames(language=language):
            await change(lambda room, now: made_up_names.replace_all(room, me, language))
        case ask.Start(after=after):
            await session.floors.quotas.races.spend(me)
            await session.floors.play.starter.start(_code(session), _may_start(me, after))
        case ask.StartMatch(after=after):
            await session.floors.quotas.races.spend(me)
            choice = MatchChoice(**request.model_dump(include={*MatchChoice.model_fields}))
            matches = session.floors.contests.matches
            await matches.start(_code(session), choice, _may_start(me, after))
        case ask.ChooseMatch(match=chosen):
            await change(lambda room, now: match_play.choose(room, me, chosen))
        case ask.SetTeam(player=player, team=team):
            await change(lambda room, now: teams.move(room, me, player, team))
        case ask.EndMatch(match=id):
            await change(lambda room, now: match_play.end_early(room, me, id, now))
        case ask.Rematch(after=ended):
            await session.floors.quotas.races.spend(me)
            room = await change(lambda room, now: racing.ask_rematch(room, me, ended))
            await session.floors.play.starter.start_if_agreed(room)
        case ask.WithdrawVote():
            await change(lambda room, now: racing.withdraw_vote(room, me))
        case ask.LastMinute(race=race):
            owns = await _owns_group(session)
            await change(lambda r, now: racing.call_last_minute(r, me, race, now, owns_group=owns))
        case ask.TakeSeat(race=race):
            await change(lambda room, now: lobby.jump_in(room, me, race))
        case ask.GiveUp(race=race):
            await change(lambda room, now: racing.give_up(room, me, race, now))
        case ask.Pause():
            await _pause(session, request)
        case ask.Resume(race=race):
            await change(lambda room, now: pausing.resume(room, race, now))
        case ask.AskHint(race=race):
            return await _hint(session, race)
        case ask.SeeTable(race=race, seat=seat):
            return await _rivals_table(session, race, seat)
        case ask.React():
            await _react(session, request)
        case _:
            assert_never(request)
    return None


async def _new_id() -> str:
    return secrets.token_hex(4)


async def _react(session: Session, request: ask.React) -> None:
    async def react() -> str:
        feed = session.in_room()
        if session.player.id not in feed.room.removed:
            feed.react(Reaction(player=session.player.id, emoji=request.emoji))
        return request.emoji

    await session.once(request, react)


async def _owns_group(session: Session) -> bool:
    group = session.in_room().room.group
    return await session.floors.groups.membership.is_owner(group, session.player.id)


def _code(session: Session) -> str:
    return session.in_room().room.code


def _may_start(player: str, after: str | None) -> Callable[[Room], bool]:
    def is_wanted(room: Room) -> bool:
        room.check_host(player)
        room.check_may_race_again()
        return racing.may_start(room, after)

    return is_wanted


async def _pause(session: Session, request: ask.Pause) -> None:
    race = pausing.check_pausable(session.in_room().room, request.race)
    (run,), _ = await session.floors.play.archive.runs(race.id, [0])
    await session.change_room(
        lambda room, now: pausing.pause(room, race.id, request.at, run.clock_ms, now)
    )


async def _hint(session: Session, race: str) -> Hint | None:
    live = await session.unpaused_game_in(race)
    if not live.race.seats[live.seat].hints:
        raise Refused(Reason.HINTS_OFF)
    if not live.race.seats[live.seat].used_hint:
        await session.change_room(lambda room, now: racing.note_hint(room, race, live.seat))
    return hint((await live.stored_game()).view())


async def _rivals_table(session: Session, race_id: str, seat: int) -> TableState:
    own = session.game_in(race_id)
    race = own.race
    # In a party, whoever is done could tell their team what lies under the cards.
    is_for_places = race.kind.unranked in (None, "party") or race.kind.is_contest
    if is_for_places or not race.seats[own.seat].finish:
        raise Refused(Reason.TABLES_HIDDEN)
    if seat >= len(race.seats):
        raise Refused(Reason.NO_SEAT)
    (run,), now = await session.floors.play.archive.runs(race.id, [seat])
    if now < race.seats[seat].opens_at:
        raise Refused(Reason.NOT_STARTED)
    so_far = run.before(now - race.starts_at + 1)
    return snapshot_of(race.game(so_far.moves), race.id, seat, resend=False)
