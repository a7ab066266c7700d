"""A class plays a party, on phones and through the SDK, in front of a TV."""

import asyncio
import re
from statistics import mean

import pytest
from playwright.async_api import expect

from kabal_server.settings import Settings
from tests.support.browser.table_hands import Hands
from tests.support.browser.visitors import TV, check_screen, give_name, give_up, see
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.matches import gather_in_a_room, listed
from tests.support.playing import play_all

LONGEST_WAIT_MS = 20_000
COUNTDOWN = Settings.model_fields["countdown_seconds"].default


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


async def play(player, cards):
    await player.wait_for_deal()
    await play_all(player, OPEN_LINE[:cards])


async def play_on_page(page):
    hands = Hands(page)
    await hands.wait_for_deal()
    await hands.tap(OPEN_LINE[0])


async def everyone(steps):
    return await asyncio.gather(*steps)


async def test_a_class_of_30_agrees_on_the_winner_through_a_latecomer_a_leaver_and_a_restart(
    start_server, arrive, open_page, console
):
    console.allow_outage()
    server = start_server(countdown_seconds=COUNTDOWN, first_move_seconds=600)
    host, ada, bo, *others = [await arrive(server, f"Pupil {number}") for number in range(29)]
    code = await gather_in_a_room(host, *others)
    await host.make_up_names("nb")
    await host.choose_match(2, teams=2, party=True)
    await host.configure(deck=OPEN_DECK)
    tv, quitter, stayer = await asyncio.gather(
        open_page(f"{server.url}/tv/{code}", **TV),
        open_page(host.link, player=ada),
        open_page(host.link, player=bo),
    )
    await expect(tv.locator(".tv-rosters li")).to_have_count(29)
    await expect(tv.get_by_role("list", name="Red Foxes").locator("li")).to_have_count(15)
    await expect(stayer.locator(".members li").first).to_contain_text("You")
    team_of = {member.player: member.team for member in host.room.members}
    cards = {player: 1 + team_of[player.id] for player in (host, *others)}

    # The first race, with a latecomer, a restart, and one who gives up and wanders off.
    await host.start_match(2, teams=2, party=True)
    latecomer = await open_page(host.link)
    await everyone(play(*each) for each in cards.items())
    await give_name(latecomer, "Pupil 29")
    phones = [quitter, stayer, latecomer]
    await everyone(map(play_on_page, phones))
    late = host.room.members[-1]
    assert (late.team, host.room.race.seats[-1].late) == (2, True)
    await asyncio.to_thread(server.stop)
    await see(tv, "The server is away")
    await asyncio.to_thread(server.start)
    await expect(tv.locator(".tv-trouble")).to_have_count(0)
    await everyone(each.wait_until(lambda each=each: each.is_online) for each in cards)
    await host.wait_until(lambda: not any(member.away for member in host.room.members))

    await give_up(quitter)
    await link(quitter, "Practise while you wait").click()
    await see(quitter, "Draw one")
    await everyone([give_up(stayer), give_up(latecomer), *(each.give_up() for each in others)])
    for screen, lanes in (tv, ".tv-tracks li"), (stayer, ".lane:not(.mine)"):
        await expect(screen.locator(lanes)).to_have_count(5)
        await expect(screen.locator(lanes).filter(has_text=re.compile(r"ave\sup"))).to_have_count(0)
    await host.give_up()

    # The pause is the default one, and standings fill it.
    await host.wait_for_results()
    await host.configure(deck=OPEN_DECK)
    first = await host.api.race(host.race_id)
    cards_at = host.room.match.next_race_at + COUNTDOWN * 1000
    assert cards_at - (first.started_at + first.duration_ms) <= LONGEST_WAIT_MS
    await everyone(
        see(screen, "The Blue Whales are in the lead") for screen in (tv, stayer, latecomer)
    )
    await link(stayer, "Kabal").click()
    await host.leave()
    del cards[host]

    # The countdown fetches those in practice and on the front page.
    await everyone(expect(phone).to_have_url(f"{server.url}/r/{code}") for phone in phones)
    await everyone([*map(play_on_page, phones), *(play(*each) for each in cards.items())])
    await everyone(map(give_up, phones))
    crowned = expect(tv.locator(".tv-winner h1")).to_have_text("The Blue Whales win!")
    await everyone([crowned, *(each.give_up() for each in others)])
    await everyone(each.wait_for_results() for each in others)

    match = await others[0].api.match(others[0].match_id)
    assert (match.ended, len(match.races), len(match.standings)) == (True, 2, 30)
    assert [(team.team, team.rank) for team in match.teams] == [(2, 1), (1, 2)]
    for team in match.teams:
        own = [line.points for line in match.standings if line.team == team.team]
        assert team.points == pytest.approx(mean(own))
    assert server.json(f"/api/matches/{match.id}")["teams"] == match.model_dump()["teams"]
    for screen in tv, *phones:
        shown = screen.locator(".tv-teams b, .team-standings .figure b")
        await expect(shown).to_have_count(2)
        await see(screen, "The Blue Whales win!")
        figures = await shown.all_inner_texts()
        points = [team.points for team in match.teams]
        assert [*map(float, figures)] == pytest.approx(points, abs=0.0051)
    assert {line.player for line in match.standings if line.filled_in} == {host.id, late.player}
    await check_screen(tv)

    # Nobody's own name gets out, and nobody is seen to be last.
    assert (first.rules.draw, first.unranked, first.counting.counts_for) == (1, "party", "none")
    (past,) = await listed(host.api, others[0])
    assert past.own_rank is None
    told = [match, first, others[0].room, past]
    assert not any("Pupil" in each.model_dump_json() for each in told)
    await expect(tv.locator("li bdi")).to_have_text([it.label for it in match.standings[:5]])
    await expect(stayer.locator(".placings li")).to_have_count(4)
    await link(stayer, "Replay").click()
    await expect(stayer.get_by_role("combobox").first.locator("option")).to_have_count(6)
    await expect(stayer.locator(".placings li")).to_have_count(6)
    await expect(stayer.locator(".placings li").filter(has_text="Gave up")).to_have_count(0)
    await stayer.goto(f"{server.url}/p/{others[0].id}")
    past_races = stayer.locator("a[href*='/races/']")
    await expect(past_races).to_contain_text(["29 players", "30 players"])
