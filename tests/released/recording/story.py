"""Three days in the life of a private server, which leave every stored shape behind.

The store's clock is set, so the days are the same in every recording, and a game takes minutes.
"""

import asyncio
import signal
import subprocess
from contextlib import AsyncExitStack
from datetime import date, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from kabal_client import connect
from kabal_protocol import deal as deal_of
from kabal_server.play import keys
from tests.released import webhook
from tests.support.decks import OPEN_DECK, OPEN_LINE, secret_seed, winning_line
from tests.support.playing import play_all
from tests.support.practice import record
from tests.support.proxy import Proxy
from tests.support.push_service import Device
from tests.support.servers import environment, eventually

ZONE = "Europe/Oslo"
THURSDAY, FRIDAY, TUESDAY = date(2026, 11, 26), date(2026, 11, 27), date(2026, 12, 1)
SETTINGS = {
    "timezone": ZONE,
    "private": True,
    "rate_limits": "on",
    "min_ranked_seconds": 15,
    "pool_size": 6,
    "lease_seconds": 2,
    "push_origins": webhook.ORIGIN,
}
WIN_SECONDS = 400
"""Far longer than any game has run when it is played on, so that no place hangs on a second."""
MINUTE = 60_000


def noon(day):
    return int(datetime(day.year, day.month, day.day, 12, tzinfo=ZoneInfo(ZONE)).timestamp()) * 1000


def secret_in(link):
    return link.split()[0].partition("#")[2]


class Story:
    def __init__(self, server, clock, chat, exits):
        self.server, self.clock, self.chat, self.exits = server, clock, chat, exits
        self.cast, self.ids, self.connections = {}, {}, {}
        self.pages, self.secrets, self.games, self.uncounted = [], {}, {}, []
        self.practice = {}

    async def tell(self):
        """Returns the plan for a visit. The players are still connected, and in their games."""
        self.invitation = secret_in(await self.admin("invite"))
        await self.thursday()
        await self.friday()
        await self.tuesday()
        await self.draw_one_on_a_slow_link()
        await self.held_deals()
        await self.the_operators_work()
        await self.challenges()
        await self.rooms_that_wait()
        await self.matches_under_way()
        await self.parties()
        await self.games_under_way()
        await self.ways_back()
        await self.last_moments()
        self.list_pages()
        return {
            "tokens": {who: player.token for who, player in self.cast.items()},
            **{name: getattr(self, name) for name in ("ids", "invitation", "operator")},
            **{name: getattr(self, name) for name in ("pages", "secrets", "games", "uncounted")},
            "running_season": self.seasons[-1],
            "practice": self.practice,
            "is_pushed_to": True,
        }

    # The past

    async def thursday(self):
        ase, bo, twin, third, cheat, gone, leaver = await self.arrive(
            "Åse", "Bo", "Bo again", "Bo once more", "Cheat", "Gone", "Leaver"
        )
        self.office = (await ase.api.create_group("Kontoret")).id
        for player in (bo, twin, cheat, gone, leaver):
            await player.api.join_group(self.office)
        seasons = [
            await ase.api.start_season(self.office, "To dager", THURSDAY, FRIDAY, best_dailies=1),
            await ase.api.start_season(
                self.office, "Uke", THURSDAY, THURSDAY + timedelta(6), repeats=True
            ),
        ]
        self.seasons = [f"/api/groups/{self.office}/seasons/{season.id}" for season in seasons]

        await self.daily({twin: 60, bo: None, third: 50, ase: None, cheat: None, gone: 70})
        await self.gather(ase, bo, twin, cheat, gone, leaver, group=self.office)
        await ase.add_bot("beginner")
        await ase.start()
        self.ranked = await self.race(
            {cheat: None, ase: None, twin: 70, bo: 50, gone: 60, leaver: 40}
        )
        await ase.api.schedule_match(self.office, self.clock.now() + 61 * MINUTE)
        await self.wait(61 * 60 + 1)  # With less than an hour's notice, it gives no season points.
        await self.race({ase: 40, bo: 50, twin: 70, cheat: 80, gone: 60, leaver: 30})
        self.note_match(ase)

        await self.gather(third, twin, ase, bo, deck=OPEN_DECK)
        await third.start_match(2, handicaps=True)
        await self.race({third: 9, twin: 4, ase: 6, bo: 2}, OPEN_LINE)
        await self.rematch(third, twin, ase, bo, deck=OPEN_DECK)
        await self.race({third: 3, twin: 7, ase: 5, bo: 8}, OPEN_LINE)
        self.note_match(ase)

        closes_tonight = await ase.api.create_challenge(self.office, hours=6)
        await self.tries(closes_tonight, {cheat: None, ase: None, twin: 60, bo: 40, gone: 70})

    async def friday(self):
        await self.go_to(noon(FRIDAY))
        ase, bo, twin, leaver = self.known("Åse", "Bo", "Bo again", "Leaver")
        (robot,) = await self.arrive("Robot", bot=True)
        await self.daily({ase: 60, twin: None, leaver: 70, robot: 50})
        await leaver.api.leave_group(self.office)
        await leaver.play_daily(THURSDAY)
        await self.race({leaver: None})

        await self.gather(ase, bo, robot, undo=False, time_limit=900)
        await ase.start()
        self.struck = await self.race({bo: None, ase: 60, robot: 50})
        await ase.configure(repeat=True)
        await ase.start()
        await self.race({bo: 5, ase: 9, robot: 7})
        await self.gather(ase, bo, seed="t1")
        await ase.start()
        await self.race({bo: 5, ase: 9})
        await ase.give_help(bo.id, hints=True, head_start=5)
        await ase.start()
        await bo.wait_for_deal()
        await bo.hint()
        await leaver.join(ase.room.code)
        await leaver.take_seat()
        await self.wait(6)
        await self.race({bo: 25, ase: 20, leaver: 10})
        await self.gather(ase, bo)
        await ase.start()
        await self.race({ase: None, bo: 30}, seconds=0)  # Too fast for the boards.
        await ase.start_match(3)
        await self.race({ase: 20, bo: 50})
        await ase.end_match()
        self.note_match(ase)

        (pia,) = await self.arrive("Pia")
        await pia.practise(deck=OPEN_DECK)
        await pia.give_up()  # With no move, so it is kept only for a week.
        self.pages.append((f"/api/races/{pia.race_id}", None))
        await pia.practise()
        await pia.pause()
        await self.wait(600)
        await pia.resume()
        await self.wait(45)
        await self.under_way("paused practice", {pia: (20, None)})
        await pia.pause()
        await ase.practise(seed="t1")
        await ase.play("d")
        await ase.pause()

    async def tuesday(self):
        await self.sleep_until(noon(TUESDAY))
        ase, bo = self.known("Åse", "Bo")
        ghost, rival, bots = await self.arrive("Gro", "Rita", "Berit")
        await ghost.race_ghost(self.ranked, 4)  # Of the player who is deleted later.
        await self.race({ghost: 30})
        await bots.race_rival()
        await self.race({bots: 30})
        for player in (ase, ase, rival):  # Wins that can be a rival, and a pace to match them.
            await self.wait_for_an_easy_deal()
            await player.practise()
            await self.race({player: None})
        await self.race_a_persons_run(rival)
        await self.race({rival: None})
        await self.daily({ase: None, bo: 60})
        await bo.api.offer_runs(False)
        await ase.api.rename("Åse 第二")
        review = f"/api/races/{self.ranked}/review/1"
        self.server.json(review, token=ase.token)
        self.pages.append((review, None))

        owner, heir, waiting, removed = await self.arrive("Mor", "Far", "Nabo", "Fremmed")
        first_link = (await heir.api.create_group("Familien")).id
        for player in (owner, removed):
            await player.api.join_group(first_link)
        await heir.api.hand_over_group(first_link, owner.id)
        await owner.api.remove_member(first_link, removed.id)
        self.family = (await owner.api.replace_group_link(first_link)).id
        await owner.api.ask_approval(self.family, True)
        await waiting.api.join_group(self.family)
        self.pages += [(f"/api/groups/{first_link}", who) for who in ("Far", "Nabo")]
        self.pages += [(f"/api/groups/{self.family}", who) for who in ("Nabo", "Fremmed", None)]
        for player, group in (
            (bo, self.office),
            (self.cast["Bo again"], self.office),
            (heir, self.family),
        ):
            address = await player.api.calendar_address(group)
            self.pages.append((address.removeprefix(self.server.url), None))

    async def draw_one_on_a_slow_link(self):
        slow_link = self.exits.enter_context(Proxy(self.server.port, delay=0.06))
        (far,) = await self.arrive("Fjern", url=slow_link.url)
        (near,) = await self.arrive("Nær")
        await far.wait_until(lambda: far.is_link_slow)
        await self.wait_for_an_easy_deal(draw=1)
        await self.gather(far, near, draw=1)
        await far.start()
        line = await self.line_for([far, near])
        for move in line[:20]:
            await far.play(move)
        await self.race({far: None, near: 40}, line)
        assert (await far.wait_for_results())[0].credit_ms
        self.look("Fjern", "leaderboards/fastest?draw=1", f"players/{far.id}/stats")

    async def held_deals(self):
        """One game is handed in, and two are paused. A deal from the stock waits on a device."""
        train, bus = await self.arrive("Tog", "Buss")
        for player, deal_is_won in ((train, True), (train, False), (bus, False)):
            post = partial(self.server.json, method="POST", token=player.token)
            await self.wait_for_an_easy_deal()
            seed = self.next_easy_seed()
            deal, began = post("/api/me/practice", body={})["deal"], self.clock.now()
            assert deal["deck"] == [*map(str, deal_of(seed))]
            await self.wait(WIN_SECONDS if deal_is_won else 60)
            played_ms = self.clock.now() - began
            line = await asyncio.to_thread(winning_line, seed)
            won = record(deal, line, played_ms)
            if deal_is_won:
                post("/api/me/practice/records", body=won)
                self.look(None, f"races/{deal['race']}")
            else:
                post("/api/me/practice/pause", body=record(deal, line[:9], played_ms))
        assert (await train.api.player_stats(train.id)).best_ms
        (stocked,) = post("/api/practice/stock", body={"draw": 1})["deals"]
        self.look("Tog", f"players/{train.id}/stats", "me/data")
        self.practice = {
            "a paused game, taken up": ("Tog", "/api/me/practice", {"take_up": True}),
            "a paused game, won": ("Buss", "/api/me/practice/records", won),
            "a game from the stock": ("Buss", "/api/me/practice/records", record(stocked, ["d"])),
        }

    async def the_operators_work(self):
        ids = self.ids
        await self.admin("merge", ids["Bo again"], ids["Bo once more"])
        await self.admin("merge", ids["Bo"], ids["Bo again"])
        await self.admin("strike", self.struck, "--seat", "1")
        await self.admin("ban", ids["Cheat"])
        await self.admin("rename", ids["Leaver"], "Bo")
        await self.cast["Gone"].api.delete_me()
        await self.admin(
            "chat", "connect", self.office, "json", "--language", "nb", stdin=webhook.ADDRESS
        )
        body = {"secret": secret_in(await self.admin("operator"))}
        headers = self.server.fetch("/api/operator/devices", method="POST", body=body)[1]
        self.operator = headers["Set-Cookie"].partition(";")[0]

    # What is going on when the server stops

    async def challenges(self):
        """One has closed, and the one that was sent back is open, as is a group's."""
        # The third is waited for, since a restore would end a challenge's last try.
        maker, friend, third = await self.arrive("Kari", "Knut", "Kine")
        subscription = Device(f"{webhook.ORIGIN}/push").subscription
        self.server.json("/api/me/push", method="POST", body=subscription, token=maker.token)
        first = await maker.api.create_challenge(draw=1)
        await self.tries(first, {maker: 30, third: 10, friend: None})
        await eventually(lambda: self.chat.pushes, "a push")
        await maker.api.close_challenge(first.id)
        self.sent_back = await maker.api.challenge_back(first.id)
        await self.tries(self.sent_back, {maker: 30})

        (mother,) = self.known("Mor")
        await self.tries(await mother.api.create_challenge(self.family), {mother: 30})
        self.look("Knut", f"challenges/{first.id}", f"challenges/{self.sent_back.id}", "me/news")
        self.look("Kari", "me/news", "me/push", "me/data")

    async def rooms_that_wait(self):
        host, guest, watcher, removed, _ = await self.arrive("Liv", "Lars", "Lo", "Ute", "Sen")
        await self.gather(host, guest, removed, deck=OPEN_DECK, time_limit=300)
        await watcher.join(host.room.code, watch=True)
        await host.remove(removed.id)
        await host.give_help(guest.id, hints=True)
        await host.lock()
        left = {host: OPEN_LINE, guest: OPEN_LINE[:5], watcher: None}
        self.note_game("locked lobby", left, begins="with start", shut_out=["Ute", "Sen"])

        host, voter, departed = await self.arrive("Rolf", "Runa", "Reist")
        await self.gather(host, voter, departed)
        await host.start()
        await self.race({departed: 70, host: 50, voter: 30})
        await departed.leave()
        await voter.rematch()
        left = {host: OPEN_LINE[:3], departed: OPEN_LINE[:4], voter: OPEN_LINE[:5]}
        self.note_game("results", left, begins="with a rematch")

        (host,) = await self.arrive("Valg")
        await host.create_room(seed="t1", difficulty="hard")
        await host.add_bot("expert")
        await host.choose_match(5, handicaps=True)
        self.note_game("lobby before a match", {host: None})

    async def matches_under_way(self):
        host, guest = await self.arrive("Mia", "Mats")
        await self.gather(host, guest)
        await host.start_match(2, handicaps=True)
        await self.race({host: 70, guest: 30})
        left = {host: OPEN_LINE[:9], guest: OPEN_LINE[:8]}
        self.note_game("match between races", left, begins="with a rematch")

        ase, bo = self.known("Åse", "Bo")
        await self.gather(ase, bo, group=self.office)
        await ase.start_match(1)
        await self.race({ase: 30, bo: 50})
        self.note_match(ase)
        await eventually(lambda: self.chat.posts, "a podium in the chat")
        self.chat.is_down = True
        await ase.start_match(1)
        await self.race({ase: 50, bo: 30})
        self.note_match(ase)

        host, guest, kept = await self.arrive("Hanna", "Hans", "Hans at home")
        await self.gather(host, guest, time_limit=3600)
        await host.start_match(2, handicaps=True)
        await self.race({host: 70, guest: 30})
        await ase.configure(time_limit=3600)
        await ase.api.schedule_match(self.office, self.clock.now() + MINUTE, races=2)
        await self.wait(61)
        await self.race({ase: 60, bo: 30})
        await self.rematch(ase, bo)
        await self.under_way("planned match under way", {ase: (20, 60), bo: (10, None)})
        await self.rematch(host, guest)
        await self.under_way("match in mid-race", {host: (20, 70), guest: (10, 60)})
        await self.admin("merge", kept.id, guest.id)

    async def parties(self):
        host, *pupils = everyone = await self.arrive("Lærer", "Elev", "Elin", "Emil")
        await self.gather(*everyone)
        await host.replace_name(pupils[0].id)
        await host.make_up_names("nb")
        await host.start_match(1, teams=2, party=True)
        await self.race(dict(zip(everyone, (None, 60, 40, 20), strict=True)), seconds=20)
        self.note_match(host)

        await host.start_match(2, teams=2, party=True)
        await host.set_team(pupils[0].id, 1)
        await self.race(dict(zip(everyone, (20, 80, 60, 40), strict=True)), seconds=20)
        await self.wait(16)
        plays = (10, None), (9, 80), (8, 50), (7, 20)
        await self.under_way("party", dict(zip(everyone, plays, strict=True)))

    async def games_under_way(self):
        host, guest, done, late, muted = await self.arrive("Ida", "Ivar", "Ferdig", "Sist", "Stum")
        await self.gather(host, guest, done, muted)
        await host.add_bot("beginner")
        await host.start()
        await late.join(host.room.code)
        await late.take_seat()
        await host.wait_for_deal()
        await play_all(host, ["d", "u", "d", "r"])
        plays = {host: (30, None), guest: (12, 60), done: (40, 40), late: (3, 20), muted: (2, 9)}
        await self.under_way("race", plays)
        await host.remove(muted.id)

        host, child = await self.arrive("Stor", "Liten")
        await self.gather(host, child)
        await host.give_help(child.id, hints=True, head_start=1)
        await host.start()
        await child.wait_for_deal()
        await child.hint()
        await self.under_way("helped race", {host: (5, 30), child: (8, None)})

        first, again, alone = await self.arrive("Dag", "Dina", "Alene")
        await self.daily({again: 30}, seconds=20)
        for name, player in (("first try at the daily", first), ("practice at the daily", again)):
            await player.play_daily()
            await self.under_way(name, {player: (15, None)})
        await alone.practise(deck=OPEN_DECK)
        await self.under_way("practice", {alone: (30, None)}, OPEN_LINE)

        friend, far = self.known("Knut", "Fjern")
        await friend.play_challenge(self.sent_back.id)  # Its end is pushed to the maker.
        await self.under_way("try at a challenge", {friend: (15, None)})
        await far.race_rival(draw=1)
        await self.under_way("rival in draw one", {far: (10, 30)})

        ghost, rival, bots = self.known("Gro", "Rita", "Berit")
        await ghost.race_ghost(self.ranked, 2)  # Of a player who has been merged.
        await self.under_way("ghost race", {ghost: (10, None)})
        await self.race_a_persons_run(rival)
        await self.under_way("rival who is a person", {rival: (10, None)})
        await bots.race_rival()
        await self.under_way("rival who is a bot", {bots: (10, 30)})

    async def ways_back(self):
        ase, mother = self.known("Åse", "Mor")
        self.secrets["a personal link"] = "/api/link", secret_in(await ase.api.make_link())
        self.secrets["a short code"] = "/api/link", (await mother.api.make_code()).code
        link = secret_in(await self.admin("operator"))
        self.secrets["an operator's link"] = "/api/operator/devices", link
        for name, answer in (("Far", None), ("Nabo", "approve"), ("Pia", "decline")):
            asked = await ase.api.ask_way_back(name)
            self.secrets[f"the way back to {name}"] = "/api/way-back/answer", asked.secret
            if answer:
                await self.admin(answer, asked.number)

    async def last_moments(self):
        ase, mother, father = self.known("Åse", "Mor", "Far")
        soon = self.clock.now() + 12 * MINUTE
        await ase.api.schedule_match(self.office, soon, races=3, weekly=True)
        weekly = await mother.api.schedule_match(self.family, soon, weekly=True, zone="Asia/Tokyo")
        await mother.api.skip_match(self.family, weekly.id, weekly.starts_at)
        await mother.api.move_match(self.family, weekly.id, races=2)
        called_off = await mother.api.schedule_match(self.family, soon + MINUTE)
        await mother.api.cancel_match(self.family, called_off.id)
        with self.server.redis() as store:
            (outbox,) = store.keys("kabal:{chat}:work:outbox:*")
            await eventually(lambda: store.zcard(outbox) == 2, "the reminder")
        for path in (*self.seasons, f"/api/groups/{self.office}?week={THURSDAY}"):
            self.server.json(path, token=ase.token)  # So that what is kept of them is stored.

        await self.gather(mother, father, group=self.family)
        await mother.start_match(1)
        await self.race({mother: 60, father: 30}, seconds=20, is_counted=False)
        self.note_match(mother)
        self.uncounted = [(mother.id, mother.race_id), (mother.id, mother.match_id)]
        await mother.api.schedule_match(self.family, self.clock.now() + MINUTE // 2)
        await mother.wait_until(lambda: mother.room.upcoming.races == 1)
        self.note_game("planned match that waits", {mother: ["d"]}, begins="by itself")
        for who in ("Mor", "Far"):  # Its time comes while the server is down and they are away.
            await self.connections[who].aclose()
        in_use = partial(self.server.json, "/api/operator/rooms", headers={"Cookie": self.operator})
        await eventually(lambda: mother.room.code not in [it["code"] for it in in_use()["rooms"]])

    def stop_counting(self):
        """The store refuses writes to the boards until it restarts, so results stay in outboxes."""
        with self.server.redis() as store:
            others = ("~kabal:[^{]*", "~kabal:{[^b]*", "%R~kabal:{boards}*")
            store.execute_command("ACL", "SETUSER", "default", "resetkeys", *others)

    def list_pages(self):
        days = THURSDAY, FRIDAY, TUESDAY
        boards = ["wins", "wins?period=week", "wins?period=today", "rating", "wins.csv"]
        boards += ["fastest", "fastest?period=week", "fastest?difficulty=easy&undo=true"]
        boards += ["fastest.csv", *(f"daily?day={day}" for day in days)]
        self.look("Bo", *(f"leaderboards/{board}" for board in boards))
        for who in ("Åse", "Bo again", "Leaver"):
            self.look(who, *(f"daily/{day}" for day in days), "daily/calendar?month=2026-11")
        for who in ("Åse", "Bo", "Leaver", "Robot", "Rita", "Berit", "Gro", "Mor", "Hans"):
            self.look(None, f"players/{self.ids[who]}", f"players/{self.ids[who]}/stats")
        self.look(None, *(f"players/{self.ids[who]}" for who in ("Cheat", "Gone")))
        self.look(None, f"players/{self.ids['Bo once more']}/races")
        for who in ("Åse", "Bo once more", "Cheat", "Gone", "Pia", "Dag", "Far"):
            self.look(who, "me", "home", "groups", "me/devices", "me/rival", "me/news")
        for who in ("Åse", "Bo once more", "Leaver", "Berit"):
            self.look(who, "me/data")
        for group, who in ((self.office, "Åse"), (self.family, "Mor")):
            parts = "", "/races", "/seasons", "/schedule", "/calendar.ics"
            self.look(who, *(f"groups/{group}{part}" for part in parts))
        self.look("Bo", *(f"groups/{self.office}?day={day}&week={day}" for day in days[:2]))
        self.pages += [(path + form, "Bo") for path in self.seasons for form in ("", ".csv")]
        parts = "devices", "invitation", "actions?limit=100", "ways-back", f"races/{self.struck}"
        self.look("operator", *(f"operator/{part}" for part in parts))

    # The story's verbs

    async def arrive(self, *names, url=None, **options):
        for name in names:
            arriving = connect(url or self.server.url, name, invite=self.invitation, **options)
            self.connections[name] = await self.exits.enter_async_context(AsyncExitStack())
            self.cast[name] = await self.connections[name].enter_async_context(arriving)
            self.ids[name] = self.cast[name].id
        return self.known(*names)

    def known(self, *names):
        return [self.cast[name] for name in names]

    async def admin(self, *arguments, stdin=None):
        ran = await asyncio.to_thread(
            subprocess.run,
            [*self.server.command, "admin", *arguments],
            env=environment(**self.server.settings),
            input=stdin,
            capture_output=True,
            text=True,
        )
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    async def go_to(self, moment):
        """As if the server had run until then: with no earlier beat, it finds no gap."""
        self.server.process.send_signal(signal.SIGSTOP)
        with self.server.redis() as store:
            store.hdel(*store.keys("kabal:*:beat"), "at")
        self.clock.set(moment)
        self.server.process.send_signal(signal.SIGCONT)
        await self._wait_for_the_node(moment)

    async def sleep_until(self, moment):
        self.clock.set(moment)
        await self._wait_for_the_node(moment)

    async def _wait_for_the_node(self, moment):
        schedule, token = f"/api/groups/{self.office}/schedule", self.cast["Åse"].token
        await eventually(lambda: self.server.json(schedule, token=token)["now"] >= moment)

    async def wait(self, seconds):
        await self.go_to(self.clock.now() + 1000 * seconds)

    async def wait_for_an_easy_deal(self, draw=3):
        """An empty pool may give a medium one, which is nobody's rival."""
        with self.server.redis() as store:
            await eventually(lambda: store.llen(keys.pool("easy", draw)), "an easy deal")

    def next_easy_seed(self):
        with self.server.redis() as store:
            return store.lindex(keys.pool("easy"), 0).decode()

    async def gather(self, host, *guests, group=None, **room):
        if group:
            await host.join(await host.api.race_now(group))
        else:
            await host.create_room(**room)
        for guest in guests:
            await guest.join(host.room.code)

    async def rematch(self, host, *guests, deck=None):
        if deck:
            await host.configure(deck=deck)
        for player in (host, *guests):
            await player.rematch()

    async def race_a_persons_run(self, player):
        await player.race_rival()
        assert "ghost" in [seat.kind for seat in player.room.race.seats]

    async def daily(self, plays, seconds=WIN_SECONDS):
        for player, count in plays.items():
            await player.play_daily()
            await self.race({player: count}, seconds=seconds)

    async def tries(self, challenge, plays):
        for player, count in plays.items():
            await player.play_challenge(challenge.id)
            await self.race({player: count}, seconds=20)
        self.look(None, f"challenges/{challenge.id}")
        self.look(self.who(player), f"races/{player.race_id}")

    async def line_for(self, players):
        for player in players:
            await player.wait_for_deal()
        seed = secret_seed(self.server, player.room.code)
        return await asyncio.to_thread(winning_line, seed, player.room.race.rules.draw)

    async def race(self, plays, line=None, *, seconds=WIN_SECONDS, is_counted=True):
        """Each plays so many moves of a winning line and gives up, or with None wins."""
        line = line or await self.line_for(plays)
        for player, count in plays.items():
            await player.wait_for_deal()
            await play_all(player, line[:count][len(player.moves) : -1])
        if seconds:
            await self.wait(seconds)
        if not is_counted:
            self.stop_counting()
        for player, count in plays.items():
            await player.play(line[:count][-1])
            if not player.view.won:
                await player.give_up()
        for player in plays:
            await player.wait_for_results()
        race = player.race_id
        if is_counted:
            await eventually(lambda: self._is_counted(race), "the race to be counted")
        # While a daily is secret, only its own player sees the analysis.
        viewer = self.who(player) if player.room.race.day == str(TUESDAY) else None
        self.look(viewer, f"races/{race}", f"races/{race}/analysis/0")
        return race

    def _is_counted(self, race):
        with self.server.redis() as store:
            return not any(store.zscore(key, race) for key in store.keys("kabal:*:outbox"))

    async def under_way(self, name, plays, line=None):
        """Each has two counts of moves, as in `race`: those played now, and by the visit's end."""
        line, left = line or await self.line_for(plays), {}
        for player, (played, in_all) in plays.items():
            await play_all(player, line[:played])
            left[player] = line[played:in_all] or None
            if not left[player]:
                await player.give_up()
        self.note_game(name, left)

    def note_game(self, name, moves_left, *, begins=None, shut_out=()):
        """The host comes first. Whoever has None left is in the room, and does not race."""
        host = next(iter(moves_left))
        self.games[name] = {
            "room": host.room.code,
            "moves_left": {self.who(player): left for player, left in moves_left.items()},
            "begins": begins,
            "shut_out": shut_out,
        }
        if host.match_id:
            self.note_match(host)

    def note_match(self, player):
        self.look(None, f"matches/{player.match_id}")

    def look(self, who, *routes):
        self.pages += [(f"/api/{route}", who) for route in routes]

    def who(self, player):
        return next(name for name, one in self.cast.items() if one is player)
