"""Replays, reviews and ghosts."""

import re

from playwright.async_api import expect

from kabal_protocol import Game, deal
from tests.support.browser.table_hands import Hands, as_drawn
from tests.support.browser.visitors import (
    DESKTOP,
    SMALL_PHONE,
    button,
    check_counting,
    check_screen,
    give_name,
    give_up,
    see,
)
from tests.support.decks import OPEN_DECK, OPEN_LINE, spoiled_game
from tests.support.playing import play_all
from tests.support.servers import eventually, kabal


async def ended_race(start_race, server):
    """Three racers: a win, five cards up, and two."""
    racers = await start_race(server, 3, deck=OPEN_DECK)
    for racer, moves in zip(racers, [OPEN_LINE, OPEN_LINE[:5], OPEN_LINE[:2]], strict=True):
        await play_all(racer, moves)
    for racer in racers[1:]:
        await racer.give_up()
    await racers[0].wait_for_results()
    return racers


async def expect_moves(page, *counts):
    tables = page.locator(".table-top")
    await expect(tables).to_have_count(len(counts))
    for index, count in enumerate(counts):
        await expect(tables.nth(index)).to_have_attribute("data-moves", str(count))


async def test_a_replay_plays_scrubs_and_downloads_and_outlasts_a_deleted_player(
    server, start_race, open_page, tmp_path
):
    winner, second, last = await ended_race(start_race, server)
    server.fetch("/api/me", method="DELETE", token=last.token)
    await winner.replace_name(second.id)
    page = await open_page(f"{server.url}/races/{winner.race_id}", **DESKTOP)
    await expect_moves(page, 0, 0)
    await page.keyboard.press("+")
    await expect(page.get_by_role("button", name="Speed: 2")).to_be_visible()
    await page.keyboard.press("Space")
    await expect_moves(page, len(OPEN_LINE), 5)
    await expect(button(page, "Play")).to_be_visible()
    await check_screen(page)

    # Moves that were stored together share a moment, and so a step.
    results = server.json(f"/api/races/{winner.race_id}")["results"]
    times = results[0]["times_ms"]
    await page.get_by_role("slider").fill("0")
    await expect_moves(page, 0, 0)
    await page.keyboard.press("ArrowRight")
    await expect_moves(page, times.count(times[0]), results[1]["times_ms"].count(times[0]))
    await page.keyboard.press("ArrowLeft")
    await expect_moves(page, 0, 0)

    await page.get_by_label("Second table").select_option("2")
    await page.reload()
    await expect_moves(page, 0, 0)
    await page.keyboard.press("End")
    await expect_moves(page, len(OPEN_LINE), 2)
    await expect(page.get_by_role("img", name="and 52 at the end")).to_be_visible()
    rows = page.get_by_role("region", name="Results").get_by_role("listitem")
    await expect(rows).to_contain_text([winner.name, "5 cards", "A former player"])
    # Neither a made-up name nor a deleted one leads to a player's page.
    await expect(page.locator('main a[href*="/p/"]')).to_have_text([winner.name])
    await check_counting(page, "Friendly", "a pasted deck")

    await page.get_by_text("The same deal for all").click()
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download the race").click()
    await (await download.value).save_as(tmp_path / "race.json")
    assert kabal("verify", tmp_path / "race.json").returncode == 0


async def test_a_friend_races_a_ghost_without_seeing_a_card_first(server, start_race, open_page):
    winner, *_ = await ended_race(start_race, server)
    page = await open_page(f"{server.url}/races/{winner.race_id}", player=winner, **SMALL_PHONE)
    link = f"{server.url}/ghost/{winner.race_id}/0"
    await expect(page.locator(".table-top")).to_have_count(2)
    upper, lower = [await table.bounding_box() for table in await page.locator(".table-top").all()]
    assert upper["y"] + upper["height"] <= lower["y"]

    friend = await open_page(link)
    await see(friend, f"Can you beat {winner.name}?")
    await check_counting(friend, "Friendly", "against a ghost")
    await expect(friend.locator("[data-card], a[href^='/races']")).to_have_count(0)
    await check_screen(friend)
    await button(friend, "Race the ghost").click()
    await give_name(friend, "Friend")
    await Hands(friend).wait_for_deal()
    assert (await Hands(friend).read())["columns"][0] == OPEN_DECK[:1]

    await page.goto(link)
    await see(page, "Nobody yet")
    await expect(page.locator("main")).not_to_contain_text("Can you beat")
    await Hands(friend).tap(OPEN_LINE[0])
    await give_up(friend)
    tried = page.get_by_role("region", name="Who has tried").get_by_role("listitem")
    await expect(tried).to_have_text([re.compile("Friend.*1 card")])
    await check_screen(page)
    tries = f"/api/races/{winner.race_id}/ghost/0"
    assert server.json(f"/api/races/{winner.race_id}/ghost/1")["tries"] == []
    await friend.evaluate("fetch('/api/me', {method: 'DELETE'})")
    await eventually(lambda: server.json(tries)["tries"] == [])


async def test_a_review_waits_out_a_busy_server_and_leads_from_the_losing_move_to_a_win(
    server, arrive, open_page, console
):
    seed, record, mistake = spoiled_game()
    player = await arrive(server)
    await player.practise(seed=seed)
    await play_all(player, record)
    await player.give_up()
    await player.wait_for_results()

    page = await open_page(f"{server.url}/races/{player.race_id}")
    path, busy = "**/api/races/*/review/0", {"reason": "busy", "detail": ""}
    console.allow("status of 503")
    await page.route(path, lambda route: route.fulfill(status=503, json=busy))
    await page.get_by_role("link", name="Review of").click()
    await see(page, "The server is busy")
    await expect_moves(page, 0)
    await see(page, "Where the time went")
    await page.unroute(path)
    await see(page, f"Move {mistake.index + 1} lost the game")
    await expect_moves(page, mistake.index)
    await check_screen(page)
    await button(page, "Next move").click()
    await expect_moves(page, mistake.index + 1)
    await page.keyboard.press("End")
    await expect(page.locator(".table-card[data-pile^='foundation']")).to_have_count(52)
    await page.get_by_label("As it was played").check()
    await expect_moves(page, mistake.index)
    await page.get_by_role("slider").press("End")
    await expect_moves(page, len(record))

    # No deal is sure to beat the solver on every machine, so this answer is made by hand.
    unproved = {"won": False, "deal": "unknown", "end": "unknown"}
    unproved |= dict.fromkeys(["mistake", "line", "line_from", "lost_by"])
    await page.route(path, lambda route: route.fulfill(json=unproved))
    await page.reload()
    await see(page, "The computer is not sure")
    await expect(page.get_by_label("How to win")).to_have_count(0)


async def test_on_a_phone_a_review_opens_on_the_cards_jumps_to_its_points_and_tries_again(
    server, arrive, open_page
):
    seed, record, mistake = spoiled_game()
    player = await arrive(server)
    await player.practise(seed=seed)
    await play_all(player, [*record, "d", "d", "u", "u"])
    await player.give_up()
    await player.wait_for_results()
    address = f"{server.url}/races/{player.race_id}/review/0"
    page = await open_page(address, player=player, **SMALL_PHONE)
    await expect_moves(page, mistake.index)
    for first_sight in (page.locator(".table-top"), button(page, "Try from here")):
        await expect(first_sight).to_be_in_viewport(ratio=0.99)

    await page.get_by_role("button", name="Took back 2 moves").click()
    await expect_moves(page, len(record) + 2)
    await expect(page.locator(".table-top")).to_be_in_viewport(ratio=0.99)
    await check_screen(page)
    (undone,) = (await player.api.analysis(player.race_id, 0)).undone
    await page.get_by_role("link", name="Watch the replay").click()
    await expect(page.get_by_role("region", name="Replay viewer")).to_be_visible()
    await expect(page.get_by_role("slider")).to_have_value(str(undone.at_ms))
    await page.go_back()

    await button(page, "Try from here").click()
    hands = Hands(page)
    await hands.wait_for_deal()
    await see(page, "This game does not count")
    assert await hands.read() == as_drawn(Game(deal(seed), record[: mistake.index]))
    await hands.play_line([mistake.better])
    await page.reload()
    await expect_moves(page, mistake.index + 1)
    await check_screen(page)
    await button(page, "Review").click()
    await button(page, "Try from here").click()
    await see(page, "This game does not count")
    await expect_moves(page, mistake.index)
    assert (await player.api.player_stats(player.id)).played == 1
