"""Ended races, the leaderboards, and players' pages. None needs a name or a token."""

from kabal_server.results.boards.query import BoardQuery, Paging, SpreadsheetQuery
from kabal_server.results.boards.spreadsheet import download_of
from kabal_server.web.calls import Call, Reply, Routes, spreadsheet

routes = Routes()


@routes.add("GET", "/api/races/{id}")
async def ended_race(call: Call) -> Reply:
    """Gives the `EndedRace`, or 404 before its end."""
    return await call.floors.results.replays.of(call["id"], await call.visitor())


@routes.add("GET", "/api/races/{id}/analysis/{seat:[0-9]{1,3}}")
async def analysis(call: Call) -> Reply:
    """Gives an `Analysis`. While the deal is secret, it needs the token of the seat's player."""
    race, seat = call["id"], int(call["seat"])
    return await call.floors.results.analyses.of(race, seat, await call.visitor())


@routes.add("GET", "/api/races/{id}/ghost/{seat:[0-9]{1,3}}")
async def ghost_tries(call: Call) -> Reply:
    """Gives the `GhostTries` against that seat's ghost."""
    race = await call.floors.play.archive.race(call["id"])
    boards = await call.floors.results.ledger.reader()
    ids = await boards.ghost_race_ids(race.id, int(call["seat"]))
    return await call.floors.results.replays.ghost_tries(ids)


@routes.add("GET", "/api/races/{id}/review/{seat:[0-9]{1,3}}")
async def review(call: Call) -> Reply:
    """Gives a `Review`, or `deal_still_secret` while the deal can be played for rank."""
    race, seat = call["id"], int(call["seat"])
    player, address = await call.visitor(), call.caller.address
    return await call.floors.results.reviews.of(race, seat, player, address)


@routes.add("GET", "/api/leaderboards/{board}.csv")
async def board_as_csv(call: Call) -> Reply:
    """Gives up to 10,000 entries from `offset` as CSV, narrowed as the JSON is. Takes `decimal`."""
    query = call.query(BoardQuery)
    board = query.board(call["board"], call.floors.contests.daily.today())
    await call.floors.quotas.downloads.spend(call.caller.address)
    decimal = call.query(SpreadsheetQuery).decimal
    body = await download_of(
        board, await call.floors.results.ledger.reader(), query.offset, decimal
    )
    return spreadsheet(body, f"kabal-{board.id.replace(':', '-')}.csv")


@routes.add("GET", "/api/leaderboards/{board}")
async def board_page(call: Call) -> Reply:
    """Gives a `BoardPage` of `wins`, `fastest`, `rating` or `daily`.

    All take `offset`, `limit` (100, and at most 500) and `around`, the id of a player to put in the
    page's middle. `wins` and `fastest` take a `period` of `today`, `week` or `all` (the default).
    `fastest` takes `difficulty`, `undo` and `draw` (3), and `daily` takes `day`. A parameter that
    does not fit the leaderboard is refused with `bad_message`.
    """
    query = call.query(BoardQuery)
    board = query.board(call["board"], call.floors.contests.daily.today())
    own = query.around or await call.visitor()
    boards = await call.floors.results.ledger.reader()
    return await boards.page(board, query.offset, query.limit, own, centred=bool(query.around))


@routes.add("GET", "/api/players/{id}")
async def player_page(call: Call) -> Reply:
    """Gives the `PlayerPage`."""
    profile = await call.floors.players.public_profile(call["id"])
    return await call.floors.profiles.pages.page(profile)


@routes.add("GET", "/api/players/{id}/stats")
async def statistics(call: Call) -> Reply:
    """Gives the player's `Stats`."""
    profile = await call.floors.players.public_profile(call["id"])
    return await call.floors.profiles.statistics.of(profile.id)


@routes.add("GET", "/api/players/{id}/races")
async def past_races(call: Call) -> Reply:
    """Gives the player's `PastRaces`, from `offset`."""
    offset = call.query(Paging).offset
    player = (await call.floors.players.public_profile(call["id"])).id
    boards = await call.floors.results.ledger.reader()
    return await boards.races_of_player(player, offset)
